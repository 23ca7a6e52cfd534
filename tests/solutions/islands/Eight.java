import java.util.ArrayDeque;
import java.util.Scanner;

/** A queue, in eight directions. */
public class Eight {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        in.nextInt();
        int rows = in.nextInt(), columns = in.nextInt(), best = 0, bestArea = 0;
        int[][] grid = new int[rows + 2][columns + 2];
        for (int row = 1; row <= rows; row++)
            for (int column = 1; column <= columns; column++) grid[row][column] = in.nextInt();
        for (int row = rows; row > 0; row--) {
            for (int column = columns; column > 0; column--) {
                int number = grid[row][column], area = 0;
                ArrayDeque<int[]> queue = new ArrayDeque<>();
                if (number > 0) queue.add(new int[] {row, column});
                while (!queue.isEmpty()) {
                    int[] at = queue.poll();
                    if (grid[at[0]][at[1]] != number) continue;
                    grid[at[0]][at[1]] = 0;
                    area++;
                    for (int step = 0; step < 9; step++)
                        queue.add(new int[] {at[0] + step / 3 - 1, at[1] + step % 3 - 1});
                }
                if (area > bestArea) {
                    best = number;
                    bestArea = area;
                }
            }
        }
        System.out.println("Island: " + best + " Area: " + bestArea);
    }
}
