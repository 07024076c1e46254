package gavel.site;

import java.util.ArrayList;
import java.util.List;

/** An integer, or a list of more. */
public class NestedInteger {
    private Integer integer;
    private final List<NestedInteger> list = new ArrayList<>();

    public NestedInteger() {}

    public NestedInteger(int value) {
        integer = value;
    }

    public boolean isInteger() {
        return integer != null;
    }

    public Integer getInteger() {
        return integer;
    }

    public void setInteger(int value) {
        integer = value;
        list.clear();
    }

    public void add(NestedInteger item) {
        integer = null;
        list.add(item);
    }

    public List<NestedInteger> getList() {
        return list;
    }

    @Override
    public String toString() {
        return isInteger() ? integer.toString() : list.toString();
    }
}
