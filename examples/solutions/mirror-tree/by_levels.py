# The order in which nodes are swapped does not matter, so a queue will do. O(n) time.
class Solution:
    def mirror(self, root: Optional[TreeNode]) -> Optional[TreeNode]:
        queue = deque([root])
        while queue:
            if node := queue.popleft():
                node.left, node.right = node.right, node.left
                queue += [node.left, node.right]
        return root
