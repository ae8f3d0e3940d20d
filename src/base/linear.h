/* Small systems of linear equations. */
#ifndef BASE_LINEAR_H
#define BASE_LINEAR_H

/* Solves matrix x = vector by Gauss-Jordan elimination, and leaves x in `vector`. The matrix is
 * stored row by row, and is used up. Rows are never exchanged, which is safe for a positive
 * definite matrix, such as a mass or a stiffness. */
void linear_solve(int size, double *matrix, double *vector);

#endif
