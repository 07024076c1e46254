import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** The starter problem as a program, which calls it in the site's form. */
public class Square {
    public static void main(String[] arguments) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        char[][] grid = new char[3][];
        for (int row = 0; row < 3; row++) {
            grid[row] = in.readLine().toCharArray();
        }
        System.out.println(new Solution().canMakeSquare(grid));
    }
}

class Solution {
    public boolean canMakeSquare(char[][] grid) {
        for (int corner = 0; corner < 4; corner++) {
            int black = 0;
            for (int cell = 0; cell < 4; cell++) {
                black += grid[corner / 2 + cell / 2][corner % 2 + cell % 2] == 'B' ? 1 : 0;
            }
            if (black != 2) {
                return true;
            }
        }
        return false;
    }
}
