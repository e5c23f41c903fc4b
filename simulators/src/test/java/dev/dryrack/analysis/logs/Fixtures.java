package dev.dryrack.analysis.logs;

import java.util.List;

/** Small logs in each tool's layout, with made-up figures. */
final class Fixtures {
    static final String OSU = """

            # OSU MPI Allreduce Latency Test v7.4
            # Datatype: MPI_CHAR.
            # Size       Avg Latency(us)   Min Latency(us)   Max Latency(us)  Iterations
            0                       0.10              0.10              0.10        1000
            4                       2.50              2.00              3.00        1000
            1024                   11.25             10.00             12.50        1000
            real 5.93
            # OSU MPI Bandwidth Test v5.9
            # Size      Bandwidth (MB/s)
            1                       3.50
            65536               11500.25
            # OSU MPI Bi-Directional Bandwidth Test v5.9
            # Size      Bandwidth (MB/s)
            1                       7.00
            # OSU MPI Barrier Latency Test
            # Avg Latency(us)
                         4.75
            """;

    static final String IMB = """
            #---------------------------------------------------
            # Benchmarking PingPong
            # #processes = 2
            # ( 6 additional processes waiting in MPI_Barrier)
            #---------------------------------------------------
                   #bytes #repetitions      t[usec]   Mbytes/sec
                        0         1000         0.30         0.00
                     1024         1000         0.80      1280.00

            # Benchmarking Alltoall
            # #processes = 4
            # ( 4 additional processes waiting in MPI_Barrier)
                   #bytes #repetitions  t_min[usec]  t_max[usec]  t_avg[usec]
                        0         1000         0.04         0.24         0.07
                       64         1000         5.00         7.00         6.00
                  4194304 out-of-mem.; needed X=   1.505 GB; use flag "-mem X"
            """;

    static final String NCCL = """
            # Collective test starting: all_reduce_perf
            #  Rank  0 Group  0 Pid 11 on a device  0 [0x10] GPU
            #  Rank  1 Group  0 Pid 12 on a device  1 [0x11] GPU
            #  Rank  2 Group  0 Pid 11 on b device  0 [0x10] GPU
            #  Rank  3 Group  0 Pid 12 on b device  1 [0x11] GPU
            #                                              out-of-place                       in-place
            #    size   count   type  redop  root     time   algbw   busbw #wrong     time   algbw   busbw #wrong
            #     (B)  (elements)                     (us)  (GB/s)  (GB/s)            (us)  (GB/s)  (GB/s)
                    0       0  float    sum    -1     9.00    0.00    0.00      0     9.00    0.00    0.00      0
                 1000     250  float    sum    -1    20.00    0.05    0.07      0    25.00    0.04    0.06      0
              8000000 2000000  float    sum    -1    200.0   40.00   60.00      0    250.0   32.00   48.00      3
            # Out of bounds values : 3 FAILED
            """;

    static final String P2P = """
            P2P Connectivity Matrix
                 D\\D     0     1     2
                 0       1     1     0
                 1       1     1     0
                 2       0     0     1
            Unidirectional P2P=Enabled Bandwidth (P2P Writes) Matrix (GB/s)
               D\\D     0      1      2
                 0 900.00  25.00  11.00
                 1  24.00 900.00  12.00
                 2  13.00  14.00 900.00
            P2P=Disabled Latency Matrix (us)
               GPU     0      1      2
                 0   1.30  14.00  14.00
            """;

    static final String NVBANDWIDTH = """
            Running device_to_device_memcpy_write_ce.
            memcpy CE GPU(row) <- GPU(column) bandwidth (GB/s)
                      0         1
            0       N/A    270.00
            1    260.00       N/A

            SUM device_to_device_memcpy_write_ce 530.00
            Running host_to_device_bidirectional_memcpy_ce.
            memcpy CE CPU(row) <-> GPU(column) bandwidth (GB/s)
                      0
            0     20.00
            Running device_to_host_bidirectional_memcpy_ce.
            memcpy CE CPU(row) <-> GPU(column) bandwidth (GB/s)
                      0
            0     21.50
            """;

    static final String CLPEAK = """
            Platform: Some Platform
              Device: First Board
                Driver version  : 1.2 (Linux x64)

                Global memory bandwidth (GBPS)
                  float   : 200.00
                  float16 : 150.00

                Integer compute Fast 24bit (GIOPS)
                  int   : 4000.00

                Integer compute (GIOPS)
                  int2  : 1000.00

              Device: Second Board
                Double-precision compute (GFLOPS)
                  double4  : 50.25
            """;

    static final String CLPEAK_XML = """
            <?xml version="1.0" encoding="utf-8"?>
            <clpeak format_version="2">
              <run backend="Vulkan" device="Board"><test name="integer_compute" unit="gops"><metric name="int">1.0</metric></test></run>
              <run backend="OpenCL" device="Board" driver="3.0">
                <category name="fp_compute">
                  <test name="single_precision_compute" unit="gflops">
                    <metric name="float2">1234.5</metric>
                  </test>
                </category>
              </run>
            </clpeak>
            """;

    static final String NCCL_HEADING = "# size count type redop root time algbw busbw #wrong time algbw busbw #wrong\n";

    /** 187.5 over 100 is 2 (n - 1) / n for 16. */
    static final String ALLREDUCE_OF_16 =
            "1000000000 250000000 float sum -1 10000 100.00 187.50 0 10000 100.00 187.50 0\n";

    static final String NCCL_JSON = """
            {"version": 1, "args": ["./build/all_reduce_perf", "-J", "out.json"],
             "env": ["TOKEN=hunter2]\\"", "NCCL_ALGO=Tree"],
             "config": {"nthreads": 1, "ngpus": 1, "devices": [
               {"rank": 0, "hostname": "a", "device": 0, "device_info": "GPU"},
               {"rank": 1, "hostname": "b", "device": 0, "device_info": "GPU"}]},
             "results": [{"size": 8000000, "count": 2000000, "type": "float", "redop": "sum", "root": "    -1",
               "out_of_place": {"time": 200.0, "alg_bw": 40.0, "bus_bw": 40.0, "nwrong": 0},
               "in_place": {"time": 250.0, "alg_bw": 32.0, "bus_bw": 32.0, "nwrong": 0}}]}
            """;

    static final String PERFTEST = """
                                RDMA_Write BW Test
             #bytes     #iterations    BW peak[MB/sec]    BW average[MB/sec]   MsgRate[Mpps]
             65536      5000             0.00               10000.00           0.160000
            [pid = 1, dev = 0] device name = [Some GPU]
                                RDMA_Write Bidirectional BW Test
             #bytes     #iterations    BW peak[Gb/sec]    BW average[Gb/sec]   MsgRate[Mpps]
             65536      5000             770.00             760.00             1.449585
                                RDMA_Read Latency Test
             #bytes #iterations t_min[usec] t_max[usec] t_typical[usec] t_avg[usec] t_stdev[usec] 99% percentile[usec] 99.9% percentile[usec]
            Conflicting CPU frequency values detected: 1000.085000 != 2200.000000. CPU Frequency is not max.
             2      1000        1.80        12.00       1.90            2.00        0.50          2.20                 12.00
            """;

    static final List<String> ALL = List.of(PERFTEST, OSU, IMB, NCCL, P2P, NVBANDWIDTH, CLPEAK, CLPEAK_XML);

    private Fixtures() {}
}
