// Keep one total, and subtract what was added last. O(1) for each call.
class UndoCounter {
    int total;
    stack<int> amounts;

public:
    UndoCounter(int start) : total(start) {}

    void add(int amount) {
        total += amount;
        amounts.push(amount);
    }

    int undo() {
        if (!amounts.empty()) {
            total -= amounts.top();
            amounts.pop();
        }
        return total;
    }
};
