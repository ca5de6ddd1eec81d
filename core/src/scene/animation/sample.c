// The mean of rotations that are far apart.
//
// q and -q are one rotation, so quaternions can be summed only once each has been given a sign, and
// taking the signs from any one of them makes the order matter. They are taken from the principal
// axis of the sum of w q q^T, which neither signs nor order affect (Markley and others, "Averaging
// Quaternions", 2007). That axis is not itself the mean, since it would make a wide cross-fade
// linger at both ends. A quaternion fades out as it nears a right angle to the axis, so nothing
// jumps when its sign changes.
//
// Where all agree with each other, the axis is a sum of them with positive factors, and so agrees
// with each. None is then faded, and the mean is the plain sum that the kernel takes.
#include "scene/animation/sample.h"

#include <math.h>

typedef struct {
    double rows[4][4];
} symmetric;

static double dot(const double a[4], const double b[4]) {
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
}

// Each squaring squares the ratio of the lesser eigenvalues to the greatest, until every row lies
// along the axis. With a trace of 1, the square's trace then is 1 too.
static void find_principal_axis(symmetric m, double axis[4]) {
    enum { MOST_SQUARINGS = 24 };
    double trace = 0;
    for (int i = 0; i < MOST_SQUARINGS && fabs(trace - 1) > 1e-6; i++) {
        symmetric square;
        trace = 0;
        for (int k = 0; k < 16; k++) square.rows[k / 4][k % 4] = dot(m.rows[k / 4], m.rows[k % 4]);
        for (int k = 0; k < 4; k++) trace += square.rows[k][k];
        for (int k = 0; k < 16; k++) m.rows[k / 4][k % 4] = square.rows[k / 4][k % 4] * (1 / trace);
    }
    int longest = 0;
    for (int k = 1; k < 4; k++)
        if (m.rows[k][k] > m.rows[longest][longest]) longest = k;
    const double *row = m.rows[longest];
    for (int k = 0; k < 4; k++) axis[k] = row[k] / sqrt(dot(row, row));
}

// In doubles, so that the order of the sums cannot decide a near tie between two axes.
void ettin_mean_rotation(const ettin_sample *samples, uint32_t first, float mean[4]) {
    symmetric spread = {0};
    for (const ettin_sample *s = samples + first; s != samples; s = samples + s->next)
        for (int k = 0; k < 16; k++)
            spread.rows[k / 4][k % 4] += (double)s->value[k / 4] * s->value[k % 4] * s->weight;
    double axis[4], sum[4] = {0};
    find_principal_axis(spread, axis);
    for (const ettin_sample *s = samples + first; s != samples; s = samples + s->next) {
        const double q[4] = {s->value[0], s->value[1], s->value[2], s->value[3]};
        const double sign = fmax(-1, fmin(dot(q, axis) / ETTIN_AGREEING_COSINE, 1));
        for (int k = 0; k < 4; k++) sum[k] += q[k] * sign * s->weight;
    }
    for (int k = 0; k < 4; k++) mean[k] = (float)(sum[k] / sqrt(dot(sum, sum)));
}
