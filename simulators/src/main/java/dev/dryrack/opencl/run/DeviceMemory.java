package dev.dryrack.opencl.run;

import static java.util.Objects.requireNonNull;

import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.ElementLayout;
import dev.dryrack.opencl.ir.MemoryRegion;
import dev.dryrack.opencl.ir.ScalarType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A launch's memory. Only the pages that are written are held; the rest is worked out when it is read. */
public final class DeviceMemory {
    private static final int PAGE_SHIFT = 6;
    private static final int PAGE = 1 << PAGE_SHIFT;
    private static final int MAX_PAGES = 1 << 20;

    private final KernelLaunch launch;
    private final Contents[] regions;

    private final class Contents {
        final MemoryRegion region;
        final long bytes;
        final @Nullable ScalarType plainType;
        final Map<Long, byte[]> written = new HashMap<>();
        Argument.@Nullable Content initial;

        Contents(MemoryRegion region) {
            this.region = region;
            bytes = launch.bytesOf(region);
            plainType = region.element().plainType();
        }

        Argument.Content initial() {
            if (initial == null) {
                if (region.parameter() >= 0 && region.space() != AddressSpace.LOCAL) {
                    initial = ((Argument.Array) launch.arguments().get(region.parameter()))
                            .content()
                            .get();
                } else {
                    List<Long> given = region.initial();
                    initial = (position, type) -> position < given.size() ? given.get((int) position) : 0;
                }
            }
            return initial;
        }
    }

    public DeviceMemory(KernelLaunch launch) {
        this.launch = launch;
        regions = launch.code().regions().stream().map(Contents::new).toArray(Contents[]::new);
    }

    /** Forgets what was written, in one space or in all. */
    void forget(Predicate<AddressSpace> which) {
        for (Contents contents : regions) {
            if (which.test(contents.region.space())) {
                contents.written.clear();
            }
        }
    }

    /** Whether so many bytes from that address lie in one array. */
    boolean holds(long address, int bytes) {
        int id = MemoryRegion.idOf(address);
        long offset = address - MemoryRegion.baseOf(id);
        return id >= 1 && id <= regions.length && offset >= 0 && offset + bytes <= regions[id - 1].bytes;
    }

    /** What an address that is out of bounds points at, in words. */
    String describe(long address) {
        int id = MemoryRegion.idOf(address);
        if (id < 1 || id > regions.length) {
            return "through a pointer that leads to no array";
        }
        Contents contents = regions[id - 1];
        long size = contents.region.element().bytes();
        return "element " + Math.floorDiv(address - MemoryRegion.baseOf(id), size) + " of '" + contents.region.name()
                + "', which has " + contents.bytes / size;
    }

    long read(long address, ScalarType type, int item) {
        Contents contents = regions[MemoryRegion.idOf(address) - 1];
        long offset = offsetOf(contents, address, item);
        int inPage = (int) offset & (PAGE - 1);
        if (inPage + type.bytes() > PAGE) {
            long stored = 0;
            for (int at = 0; at < type.bytes(); at++) {
                stored |= read(address + at, ScalarType.UCHAR, item) << (at * Byte.SIZE);
            }
            return type.decode(stored);
        }
        byte[] page = contents.written.isEmpty() ? null : contents.written.get(offset >> PAGE_SHIFT);
        if (page == null && type == contents.plainType && offset % type.bytes() == 0) {
            return contents.initial().at(offset / type.bytes(), type);
        }
        return type.read(page == null ? initial(contents, offset - inPage, PAGE) : page, inPage);
    }

    /** Tells whether there was room to hold it. */
    boolean write(long address, ScalarType type, int item, long value) {
        Contents contents = regions[MemoryRegion.idOf(address) - 1];
        long offset = offsetOf(contents, address, item);
        int inPage = (int) offset & (PAGE - 1);
        if (inPage + type.bytes() > PAGE) {
            for (int at = 0; at < type.bytes(); at++) {
                write(address + at, ScalarType.UCHAR, item, type.encode(value) >> (at * Byte.SIZE));
            }
        } else {
            type.write(
                    contents.written.computeIfAbsent(
                            offset >> PAGE_SHIFT, page -> initial(contents, offset - inPage, PAGE)),
                    inPage,
                    value);
        }
        return contents.written.size() <= MAX_PAGES;
    }

    /** Each work-item has its own copy of a private array, from the start of a page. */
    private static long offsetOf(Contents contents, long address, int item) {
        long offset = address - MemoryRegion.baseOf(contents.region.id());
        return contents.region.space() == AddressSpace.PRIVATE
                ? offset + item * ((contents.bytes | (PAGE - 1)) + 1)
                : offset;
    }

    /** The bytes that a buffer starts with, from that offset. */
    public byte[] initial(MemoryRegion region, long from, int length) {
        return initial(regions[region.id() - 1], from, length);
    }

    private static byte[] initial(Contents contents, long from, int length) {
        byte[] bytes = new byte[length + 2 * Long.BYTES];
        ElementLayout element = contents.region.element();
        List<ElementLayout.Leaf> leaves = element.leaves();
        Argument.Content content = contents.initial();
        long end = Math.min(from + length, contents.bytes);
        for (long index = from / element.bytes(); index * element.bytes() < end; index++) {
            for (int at = 0; at < leaves.size(); at++) {
                ScalarType type = leaves.get(at).type();
                long start = index * element.bytes() + leaves.get(at).offset();
                if (start + type.bytes() > from && start < end) {
                    type.write(bytes, (int) (start - from) + Long.BYTES, content.at(index * leaves.size() + at, type));
                }
            }
        }
        return Arrays.copyOfRange(bytes, Long.BYTES, Long.BYTES + length);
    }

    /** The scalars of a buffer of one type that have been changed, by their positions. */
    public Map<Long, Long> changed(MemoryRegion region) {
        Contents contents = regions[region.id() - 1];
        ScalarType type = requireNonNull(contents.plainType);
        Map<Long, Long> scalars = new TreeMap<>();
        contents.written.forEach((number, page) -> {
            byte[] before = initial(contents, number << PAGE_SHIFT, PAGE);
            for (int at = 0; at < PAGE; at += type.bytes()) {
                if (type.read(page, at) != type.read(before, at)) {
                    scalars.put(((number << PAGE_SHIFT) + at) / type.bytes(), type.read(page, at));
                }
            }
        });
        return scalars;
    }
}
