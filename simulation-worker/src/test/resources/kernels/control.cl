#define LIMIT (2 + 3)
#if LIMIT > 4 && defined(ITEMS) && !defined NOTHING
#define CHOSEN 1
#elif 1
#define CHOSEN 2
#else
#error never read
#endif
enum { FIRST = 3, SECOND };

KERNEL {
    int id = ID, sum = 0, steps = 0;
    for (int k = 0; k < id; k++) {
        if (k % 3 == 0) continue;
        if (k > 40) break;
        sum += k;
    }
    I(sum + CHOSEN);
    for (uint v = id + 1; v != 1; steps++) v = v % 2 ? 3 * v + 1 : v / 2;
    I(steps);
    #pragma unroll 3
    for (int k = id % 5; k <= id; k += 2) sum -= n[k] >> 8;
    I(sum);
    for (int s = 64; s > 0; s >>= 1) steps += id & s ? s : -1;
    I(steps);
    switch (id % 6) {
        case 0: steps = 1;
        case FIRST: steps += 2; break;
        default: steps = -steps;
        case SECOND: steps *= 3;
    }
    I(steps);
    int a = 1, b = 2;
    while (a < id) { int held = a; a = b; b += held; }
    I(a * 1000 + b);
    I(id > 5 && n[id - 6] > 0 || (sum = 7) > id);
    I(sum++, ++sum);
    if (id % 2) return;
    do sum /= 2; while (sum > 3);
    I(sum);
}
