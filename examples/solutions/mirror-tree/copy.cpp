// Build a new tree, reading the old one from right to left. O(n) time and memory.
class Solution {
public:
    TreeNode* mirror(TreeNode* root) {
        return root ? new TreeNode(root->val, mirror(root->right), mirror(root->left)) : nullptr;
    }
};
