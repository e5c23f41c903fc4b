KERNEL {
    local float tile[4][16], sums[64];
    local int bins[8], least;
    global int *counters = i + 60 * ITEMS;
    int own = LOCAL_ID;
    tile[get_local_id(1)][get_local_id(0)] = sums[own] = x[ID];
    if (own < 8) bins[own] = 0;
    if (own == 0) least = INT_MAX;
    barrier(CLK_LOCAL_MEM_FENCE);
    F(tile[own % 4][own / 4]);
    float row = 0;
    for (int k = 0; k < 16; k++) row += tile[get_local_id(1)][k] * k;
    F(row);
    atomic_inc(&bins[n[ID] & 7]);
    atomic_min(&least, n[ID]);
    for (int half_way = 32; half_way > 0; half_way /= 2) {
        if (own < half_way) sums[own] += sums[own + half_way];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    F(sums[0]);
    I(bins[own % 8] ^ least);
    atomic_add(counters, own);
    atomic_max(counters + 1, n[ID]);
    atomic_xor(counters + 2, n[ID]);
    int seen;
    do seen = atomic_or(counters + 3, 0); while (atomic_cmpxchg(counters + 3, seen, seen + 2) != seen);
    I(((global const uchar *)n)[ID + 1] + ((global const short *)n)[ID]);
    F(vload3(ID, x).z + ((global const float4 *)x)[ID].w);
    vstore2((float2)(own, row), ID, f);
    vstore_half(x[ID] * 1.37f, ID, (global half *)(i + ITEMS));
}
