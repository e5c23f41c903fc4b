typedef struct { float mass; int2 cell; uchar flags[3]; } Body;
constant float weights[] = {0.25f, 0.5f, 0.25f};
constant int SCALE = 3;

int find(global const int *values, int from);
static inline void swap(float *a, float *b) { float held = *a; *a = *b; *b = held; }
Body heavier(Body body, float by) { body.mass += by; body.flags[1]++; return body; }
float sum(const float *values, int count) { float all = 0; while (count--) all += *values++; return all; }

KERNEL {
    int id = ID;
    float a = x[id], b = x[id + 1];
    if (a > b) swap(&a, &b);
    F(a - 2 * b);
    I(find(n, id));
    Body body = {a, (int2)(id, SCALE), {1, 255}}, *at = &body;
    Body other = heavier(body, b);
    at->cell.y += other.flags[1] + other.flags[2] + sizeof(Body);
    F(other.mass);
    I(body.cell.x * body.cell.y);
    float window[3], grid[2][3] = {1, 2, 3, 4, 5};
    for (int k = 0; k < 3; k++) window[k] = x[id + k] * weights[k];
    F(sum(window, id % 4));
    F(grid[id & 1][id % 3] + weights[id % 3] + sizeof grid / sizeof grid[0]);
    float *either = id & 1 ? &a : &b;
    *either = 9;
    F(a + 2 * b);
    I(*(int *)&b);
    union { uint bits; float number; uchar bytes[4]; } one, other_one = {id};
    one.number = a;
    I(one.bits + other_one.bytes[0]);
}

int find(global const int *values, int from) {
    for (global const int *at = values + from; at < values + from + 8; at++)
        if (*at % 4 == 0) return at - values;
    return -1;
}
