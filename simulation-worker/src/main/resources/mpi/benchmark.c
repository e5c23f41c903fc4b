/*
 * Times one MPI operation at one size, in the way that the OSU benchmarks do, and checks what it delivered.
 *
 *   benchmark OPERATION BYTES REPETITIONS NODES RANKS_PER_NODE SECONDS
 *
 * Rank 0 prints one line: the word DRYRACK and a JSON object. Every rank ends by itself after SECONDS, so that none
 * outlives a launcher that was killed.
 */
#include <ctype.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define WINDOW 64
#define RUNS 5
#define SECONDS_A_RUN 0.05
#define MAX_ITERATIONS 1000
#define PROBE_BYTES (4 << 20)
#define PROBE_TRIES 3

enum {
    ALLREDUCE, REDUCE, REDUCE_SCATTER, BCAST, ALLGATHER, ALLTOALL, GATHER, SCATTER, BARRIER, SENDRECV,
    PINGPONG, FETCH, STREAM, BISTREAM, MULTISTREAM, OPERATIONS
};
static const char *const NAMES[OPERATIONS] = {
    "allreduce", "reduce", "reduce-scatter", "bcast", "allgather", "alltoall", "gather", "scatter", "barrier",
    "sendrecv", "pingpong", "fetch", "stream", "bistream", "multistream"};

static int rank, ranks, nodes, per_node, operation, bytes, repetitions;
static int partner = -1; /* in a test between pairs; the lower rank of a pair sends */
static unsigned char *out, *in;
static size_t out_blocks, in_blocks;

static void refuse(const char *why) {
    printf("\nDRYRACK {\"error\": \"%s\"}\n", why);
    fflush(stdout);
    MPI_Abort(WORLD, 1);
}

static void *allocate(size_t size) {
    void *memory = NULL;
    if (posix_memalign(&memory, 4096, size + 1) != 0) refuse("a rank could not allocate its buffers");
    return memset(memory, 0, size + 1);
}

/* A reduction sums floats if the size allows. Otherwise it takes the largest of bytes, as libraries differ on overflow. */
static int in_floats(void) {
    return operation <= REDUCE_SCATTER && bytes % sizeof(float) == 0;
}

static void window(int sends, int receives) {
    MPI_Request requests[2 * WINDOW];
    int count = 0;
    for (int i = 0; receives && i < WINDOW; i++) MPI_Irecv(in, bytes, MPI_BYTE, partner, 1, WORLD, &requests[count++]);
    for (int i = 0; sends && i < WINDOW; i++) MPI_Isend(out, bytes, MPI_BYTE, partner, 1, WORLD, &requests[count++]);
    MPI_Waitall(count, requests, MPI_STATUSES_IGNORE);
}

static void one_way(int sending, int size) {
    if (sending) MPI_Send(out, size, MPI_BYTE, partner, 2, WORLD);
    else MPI_Recv(in, size, MPI_BYTE, partner, 2, WORLD, MPI_STATUS_IGNORE);
}

static void call(void) {
    MPI_Datatype type = in_floats() ? MPI_FLOAT : MPI_UNSIGNED_CHAR;
    int count = in_floats() ? bytes / (int) sizeof(float) : bytes;
    MPI_Op op = in_floats() ? MPI_SUM : MPI_MAX;
    int first = rank < partner;
    switch (operation) {
    case ALLREDUCE: MPI_Allreduce(out, in, count, type, op, WORLD); break;
    case REDUCE: MPI_Reduce(out, in, count, type, op, 0, WORLD); break;
    case REDUCE_SCATTER: MPI_Reduce_scatter_block(out, in, count, type, op, WORLD); break;
    case BCAST: MPI_Bcast(rank == 0 ? out : in, count, type, 0, WORLD); break;
    case ALLGATHER: MPI_Allgather(out, count, type, in, count, type, WORLD); break;
    case ALLTOALL: MPI_Alltoall(out, count, type, in, count, type, WORLD); break;
    case GATHER: MPI_Gather(out, count, type, in, count, type, 0, WORLD); break;
    case SCATTER: MPI_Scatter(out, count, type, in, count, type, 0, WORLD); break;
    case BARRIER: MPI_Barrier(WORLD); break;
    case SENDRECV:
        MPI_Sendrecv(out, count, type, (rank + 1) % ranks, 0, in, count, type, (rank + ranks - 1) % ranks, 0, WORLD,
                     MPI_STATUS_IGNORE);
        break;
    case PINGPONG: one_way(first, bytes); one_way(!first, bytes); break;
    case FETCH: one_way(!first, 0); one_way(first, bytes); break;
    case BISTREAM: window(1, 1); break;
    default: window(first, !first); one_way(!first, 0); break;
    }
}

static int takes_part(void) {
    return operation < PINGPONG || partner >= 0;
}

/* This rank's mean microseconds. A collective is timed call by call with barriers between, and pairs in one go. */
static double run(int iterations) {
    double sum = 0;
    MPI_Barrier(WORLD);
    for (int i = 0; takes_part() && i < iterations; i++) {
        double start = MPI_Wtime();
        for (int j = 0; j < repetitions; j++) call();
        sum += MPI_Wtime() - start;
        if (operation < BARRIER) MPI_Barrier(WORLD);
    }
    return 1e6 * sum / iterations / (operation == PINGPONG ? 2 : 1);
}

/* Warms up with ever more iterations, until it knows how many fill a run. */
static int warm_up(void) {
    for (int iterations = 1;; iterations *= 4) {
        double start = MPI_Wtime();
        run(iterations);
        double seconds = MPI_Wtime() - start;
        MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, WORLD);
        if (iterations >= MAX_ITERATIONS / 4 || (iterations > 1 && seconds > SECONDS_A_RUN / 2)) {
            double fitting = SECONDS_A_RUN * iterations / seconds;
            return fitting < 2 ? 2 : fitting > MAX_ITERATIONS ? MAX_ITERATIONS : (int) fitting;
        }
    }
}

/* Element i of a rank's block: a term from each, so that a sum over ranks has a closed form and is exact in a float. */
static int value(int from, size_t block, size_t i) {
    return 1 + from % 7 + (int) ((block * 31 + i) % 113);
}

static void fill(void) {
    size_t count = in_floats() ? bytes / sizeof(float) : (size_t) bytes;
    for (size_t block = 0; block < out_blocks; block++) {
        for (size_t i = 0; i < count; i++) {
            if (in_floats()) ((float *) out)[block * count + i] = (float) value(rank, block, i);
            else out[block * count + i] = (unsigned char) value(rank, block, i);
        }
    }
}

static long reduced(size_t block, size_t i, long rank_terms) {
    return in_floats() ? rank_terms + (long) ranks * value(0, block, i) : value(ranks < 7 ? ranks - 1 : 6, block, i);
}

static long expected(size_t block, size_t i, long rank_terms) {
    switch (operation) {
    case ALLREDUCE: case REDUCE: return reduced(0, i, rank_terms);
    case REDUCE_SCATTER: return reduced(rank, i, rank_terms);
    case BCAST: return value(0, 0, i);
    case ALLGATHER: case GATHER: return value((int) block, 0, i);
    case ALLTOALL: return value((int) block, rank, i);
    case SCATTER: return value(0, rank, i);
    case SENDRECV: return value((rank + ranks - 1) % ranks, 0, i);
    default: return value(partner, 0, i);
    }
}

static int receives_data(void) {
    switch (operation) {
    case REDUCE: case GATHER: return rank == 0;
    case BCAST: return rank != 0;
    case BARRIER: return 0;
    case FETCH: case STREAM: case MULTISTREAM: return partner >= 0 && partner < rank;
    default: return takes_part();
    }
}

/* Calls once more into an empty buffer, and counts the elements that are not what they should be. */
static long count_wrong(void) {
    size_t count = in_floats() ? bytes / sizeof(float) : (size_t) bytes;
    long wrong = 0, rank_terms = 0;
    for (int other = 0; other < ranks; other++) rank_terms += other % 7;
    memset(in, 0, in_blocks * bytes);
    if (takes_part()) call();
    for (size_t block = 0; receives_data() && block < in_blocks; block++) {
        for (size_t i = 0; i < count; i++) {
            long want = expected(block, i, rank_terms);
            /* Beyond 2^24 a float rounds, and the order of the sum shows. */
            double slack = want < 1 << 24 ? 0 : 1e-4 * want;
            double got = in_floats() ? ((float *) in)[block * count + i] : 0;
            wrong += in_floats() ? !(got >= want - slack && got <= want + slack)
                                 : in[block * count + i] != (unsigned char) want;
        }
    }
    MPI_Allreduce(MPI_IN_PLACE, &wrong, 1, MPI_LONG, MPI_SUM, WORLD);
    return wrong;
}

/* In GB/s, what a node's first rank gets at best from the node so many before it, while all nodes do the same. */
static double probe(int shift) {
    double best = 0;
    int leader = rank % per_node == 0, away = shift * per_node;
    unsigned char *buffer = allocate(leader ? 2 * PROBE_BYTES : 0);
    for (int i = 0; i < PROBE_TRIES; i++) {
        MPI_Barrier(WORLD);
        if (!leader) continue;
        MPI_Request send;
        double start = MPI_Wtime();
        MPI_Isend(buffer, PROBE_BYTES, MPI_BYTE, (rank + away) % ranks, 3, WORLD, &send);
        MPI_Recv(buffer + PROBE_BYTES, PROBE_BYTES, MPI_BYTE, (rank + ranks - away) % ranks, 3, WORLD, MPI_STATUS_IGNORE);
        double rate = PROBE_BYTES / (MPI_Wtime() - start) / 1e9;
        MPI_Wait(&send, MPI_STATUS_IGNORE);
        best = rate > best ? rate : best;
    }
    free(buffer);
    return best;
}

/* Leaves of a text its first line, with nothing that JSON would need to escape. */
static const char *plain(char *text) {
    text[strcspn(text, "\n")] = 0;
    for (char *at = text; *at; at++) {
        if (!isprint((unsigned char) *at) || *at == '"' || *at == '\\') *at = ' ';
    }
    return text;
}

/* Each rank's host, on rank 0, which refuses a launch that did not fill each node with its ranks in turn. */
static char *gather_hosts(void) {
    char own[MPI_MAX_PROCESSOR_NAME] = {0};
    int length;
    MPI_Get_processor_name(own, &length);
    char *hosts = allocate(rank == 0 ? (size_t) ranks * sizeof own : 0);
    MPI_Gather(own, sizeof own, MPI_CHAR, hosts, sizeof own, MPI_CHAR, 0, WORLD);
    for (size_t other = 1; rank == 0 && other < (size_t) ranks; other++) {
        int same_host = strcmp(hosts + other * sizeof own, hosts + (other - 1) * sizeof own) == 0;
        if (same_host != (other % per_node != 0)) {
            refuse("the launcher did not give each node its own run of ranksPerNode ranks; has it that many nodes?");
        }
    }
    return hosts;
}

static void set_up(int argc, char **argv) {
    if (argc != 7) refuse("expected OPERATION BYTES REPETITIONS NODES RANKS_PER_NODE SECONDS");
    while (operation < OPERATIONS && strcmp(argv[1], NAMES[operation]) != 0) operation++;
    if (operation == OPERATIONS) refuse("unknown operation");
    bytes = atoi(argv[2]);
    repetitions = atoi(argv[3]);
    nodes = atoi(argv[4]);
    per_node = atoi(argv[5]);
    if (ranks != nodes * per_node) {
        refuse("the ranks do not form one job of the size asked for; is the compiler that of the launcher's MPI?");
    }

    int half = ranks / 2;
    if (operation == MULTISTREAM) partner = rank < half ? rank + half : rank < 2 * half ? rank - half : -1;
    else if (operation >= PINGPONG && (rank == 0 || rank == ranks - 1)) partner = ranks - 1 - rank;

    out_blocks = operation == ALLTOALL || operation == REDUCE_SCATTER || (operation == SCATTER && rank == 0) ? ranks : 1;
    in_blocks = operation == ALLTOALL || operation == ALLGATHER || (operation == GATHER && rank == 0) ? ranks : 1;
    double sharing = operation == GATHER || operation == SCATTER ? 1 : per_node;
    if (sharing * (out_blocks + in_blocks) * bytes > 0.5 * sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)) {
        refuse("the buffers would take over half of a node's memory");
    }
    out = allocate(out_blocks * bytes);
    in = allocate(in_blocks * bytes);
    fill();
}

/* The mean and the most, over the ranks whose clock counts: in a pair, the one that waits for the last reply. */
static void summarise(double own, double *mean, double *most) {
    int counts = operation < PINGPONG || (partner >= 0 && (operation == FETCH ? rank > partner : rank < partner));
    double sums[2] = {counts ? own : 0, counts};
    MPI_Reduce(sums, most, 1, MPI_DOUBLE, MPI_MAX, 0, WORLD);
    MPI_Allreduce(MPI_IN_PLACE, sums, 2, MPI_DOUBLE, MPI_SUM, WORLD);
    *mean = sums[0] / sums[1];
}

int main(int argc, char **argv) {
    alarm(argc == 7 ? atoi(argv[6]) : 60);
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &ranks);
    set_up(argc, argv);
    char *hosts = gather_hosts();

    double mean[RUNS], most[RUNS];
    int iterations = warm_up();
    for (int i = 0; i < RUNS; i++) summarise(run(iterations), &mean[i], &most[i]);
    long wrong = count_wrong();

    /* Of two nodes, either could be the slow one. */
    int probed = nodes >= 3;
    double own[2] = {0, 0}, *rates = allocate(rank == 0 ? ranks * sizeof own : 0);
    for (int shift = 1; probed && shift <= 2; shift++) own[shift - 1] = probe(shift);
    MPI_Gather(own, 2, MPI_DOUBLE, rates, 2, MPI_DOUBLE, 0, WORLD);

    if (rank == 0) {
        char library[MPI_MAX_LIBRARY_VERSION_STRING];
        int length;
        MPI_Get_library_version(library, &length);
        printf("\nDRYRACK {\"library\": \"%s\", \"iterations\": %d, \"wrong\": %ld, \"runs\": [", plain(library),
               iterations, wrong);
        for (int i = 0; i < RUNS; i++) printf("%s{\"mean\": %.6g, \"most\": %.6g}", i ? ", " : "", mean[i], most[i]);
        printf("], \"hosts\": [");
        for (size_t first = 0; first < (size_t) ranks; first += per_node) {
            printf("%s{\"name\": \"%s\", \"received\": [", first ? ", " : "", plain(hosts + first * MPI_MAX_PROCESSOR_NAME));
            if (probed) printf("%.6g, %.6g", rates[2 * first], rates[2 * first + 1]);
            printf("]}");
        }
        printf("]}\n");
        fflush(stdout);
    }
    MPI_Finalize();
    return 0;
}
