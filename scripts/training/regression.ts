/** The features of a worse board less those of a better one, without the zeros. */
export interface Contrast {
  readonly features: Uint16Array;
  readonly amounts: Float32Array;
}

export function contrastOf(better: Float64Array, worse: Float64Array): Contrast {
  const features: number[] = [];
  for (let index = 0; index < better.length; index++)
    if (Math.abs(worse[index] - better[index]) > 1e-9) features.push(index);
  return {
    features: new Uint16Array(features),
    amounts: new Float32Array(features.map((index) => worse[index] - better[index])),
  };
}

/** Solves `matrix * x = vector` by Cholesky's method, in place. Only the lower triangle is read. */
function solveLinear(matrix: readonly Float64Array[], vector: Float64Array): void {
  for (const [index, row] of matrix.entries()) {
    for (let column = 0; column <= index; column++) {
      let rest = row[column];
      for (let inner = 0; inner < column; inner++) rest -= row[inner] * matrix[column][inner];
      row[column] = column < index ? rest / matrix[column][column] : Math.sqrt(rest);
    }
    for (let column = 0; column < index; column++) vector[index] -= row[column] * vector[column];
    vector[index] /= row[index];
  }
  for (let index = matrix.length - 1; index >= 0; index--) {
    vector[index] /= matrix[index][index];
    for (let column = 0; column < index; column++) vector[column] -= matrix[index][column] * vector[index];
  }
}

/** One step of Newton's method, toward the weights that best tell the better board by its lower score (logistic loss). */
export function improve(
  weights: readonly number[],
  contrasts: readonly Contrast[],
  ridge: readonly number[],
): number[] {
  const slope = Float64Array.from(weights, (weight, index) => -ridge[index] * weight);
  const curvature = weights.map((_, index) => new Float64Array(index + 1).fill(ridge[index], index));
  for (const { features, amounts } of contrasts) {
    let margin = 0;
    for (let at = 0; at < features.length; at++) margin += weights[features[at]] * amounts[at];
    const doubt = 1 / (1 + Math.exp(margin));
    for (let at = 0; at < features.length; at++) {
      slope[features[at]] += doubt * amounts[at];
      const [row, bend] = [curvature[features[at]], doubt * (1 - doubt) * amounts[at]];
      for (let other = 0; other <= at; other++) row[features[other]] += bend * amounts[other];
    }
  }
  solveLinear(curvature, slope);
  return weights.map((weight, index) => weight + slope[index]);
}
