#include "base/linear.h"

void linear_solve(int size, double *matrix, double *vector)
{
    for (int pivot = 0; pivot < size; pivot++) {
        for (int row = 0; row < size; row++) {
            double factor =
                row == pivot ? 0 : matrix[row * size + pivot] / matrix[pivot * size + pivot];
            for (int column = 0; column < size; column++) {
                matrix[row * size + column] -= factor * matrix[pivot * size + column];
            }
            vector[row] -= factor * vector[pivot];
        }
    }
    for (int row = 0; row < size; row++) {
        vector[row] /= matrix[row * size + row];
    }
}
