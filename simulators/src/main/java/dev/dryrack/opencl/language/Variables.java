package dev.dryrack.opencl.language;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.ElementLayout;
import dev.dryrack.opencl.ir.MemoryRegion;
import dev.dryrack.opencl.ir.Op;
import dev.dryrack.opencl.ir.Opcode;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.ir.Value;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives variables their places, and reads and writes places. A private variable starts out in registers. If it turns
 * out to be indexed by what is not known until the kernel runs, it is noted as {@link #evicted}, and the kernel is
 * lowered again with that variable in memory.
 */
final class Variables {
    /** A larger variable is in memory from the start. */
    private static final int MAX_IN_REGISTERS = 1024;

    private static final int MAX_ELEMENT_SCALARS = 1 << 16;
    private static final int MAX_POINTED_TO = 8000;

    final List<MemoryRegion> regions = new ArrayList<>();
    private final Emitter out;
    private final Set<Symbol.Variable> evicted;
    private final Map<Symbol.Variable, Place> places = new HashMap<>();

    /** The variables in registers that a pointer names. Their addresses follow those of the regions. */
    private final List<Place.Storage> pointedTo = new ArrayList<>();

    private boolean followsUnknownPointer;

    Variables(Emitter out, Set<Symbol.Variable> evicted) {
        this.out = out;
        this.evicted = evicted;
    }

    /** A private pointer that is not known may point to any variable whose address was taken. */
    void finish() {
        if (followsUnknownPointer) {
            pointedTo.forEach(this::evict);
        }
    }

    private void evict(Place.Storage storage) {
        if (storage.variable == null) {
            throw out.position.error("this needs the value to be in a variable");
        }
        evicted.add(storage.variable);
    }

    Place placeOf(Symbol.Variable variable) {
        Place known = places.get(variable);
        return known == null ? declare(variable, List.of()) : known;
    }

    /** @param initial a constant variable's scalars */
    Place declare(Symbol.Variable variable, List<Long> initial) {
        AddressSpace space = variable.qualifiers.space();
        Place place = places.get(variable);
        if (space == AddressSpace.PRIVATE
                && !evicted.contains(variable)
                && variable.type.scalars() <= MAX_IN_REGISTERS) {
            place = inRegisters(variable, variable.type, variable.qualifiers);
        } else if (place == null || place.registers() != null) {
            ClType element = variable.type;
            while (element instanceof ClType.Array array) {
                element = array.element();
            }
            MemoryRegion region =
                    region(variable.name, element, variable.qualifiers, -1, variable.type.bytes(), initial);
            place = at(variable.type, variable.qualifiers, null, addressOf(region), 0);
        }
        places.put(variable, place);
        return place;
    }

    MemoryRegion region(
            Lexeme name, ClType element, ClType.Qualifiers qualifiers, int parameter, long bytes, List<Long> initial) {
        if (regions.size() == MemoryRegion.MAX_COUNT) {
            throw name.error("a kernel may have at most " + MemoryRegion.MAX_COUNT + " buffers and arrays");
        }
        requireSmall(element);
        MemoryRegion region = new MemoryRegion(
                regions.size() + 1,
                name.text(),
                qualifiers.space(),
                new ElementLayout(element.bytes(), element.leaves()),
                parameter,
                bytes,
                qualifiers.readOnly(),
                initial);
        regions.add(region);
        return region;
    }

    void requireSmall(ClType type) {
        if (type.scalars() > MAX_ELEMENT_SCALARS) {
            throw out.position.error("a value may have at most " + MAX_ELEMENT_SCALARS + " scalars");
        }
    }

    Value addressOf(MemoryRegion region) {
        Value address = out.constant(ScalarType.ULONG, MemoryRegion.baseOf(region.id()));
        address.name = region.name();
        return address;
    }

    /** Registers for a value with no name. */
    Place temporary(ClType type) {
        requireSmall(type);
        return inRegisters(null, type, ClType.Qualifiers.NONE);
    }

    private Place inRegisters(Symbol.@Nullable Variable variable, ClType type, ClType.Qualifiers qualifiers) {
        Place.Storage storage = new Place.Storage(variable);
        List<ElementLayout.Leaf> leaves = type.leaves();
        for (int at = 0; at < leaves.size(); at++) {
            String name = variable == null ? null : variable.name.text() + (leaves.size() == 1 ? "" : "." + at);
            storage.cells.put(
                    leaves.get(at).offset(), out.cell(variable, leaves.get(at).type(), name));
        }
        return at(type, qualifiers, storage, out.constant(ScalarType.ULONG, 0), 0);
    }

    private static Place at(
            ClType type, ClType.Qualifiers qualifiers, Place.@Nullable Storage registers, Value base, long offset) {
        return new Place(type, qualifiers, registers, base, null, 0, 0, offset, List.of());
    }

    Place follow(ClType.Pointer pointer, Value address) {
        Op sum = Algebra.plusConstant(address);
        int id = address.constant() ? MemoryRegion.idOf(address.bits) : 0;
        int storage = id - MemoryRegion.MAX_COUNT - 1;
        if (storage >= 0 && storage < pointedTo.size()) {
            return at(
                    pointer.target(),
                    pointer.qualifiers(),
                    pointedTo.get(storage),
                    address,
                    address.bits - MemoryRegion.baseOf(id));
        }
        followsUnknownPointer |= pointer.qualifiers().space() == AddressSpace.PRIVATE && !address.constant();
        return sum == null
                ? at(pointer.target(), pointer.qualifiers(), null, address, 0)
                : at(pointer.target(), pointer.qualifiers(), null, sum.operands[0], sum.operands[1].bits);
    }

    /** The element of that type which lies so many strides into a place. */
    Place element(Place array, ClType type, Value index, long stride) {
        if (index.constant()) {
            return array.part(type, index.bits * stride);
        }
        if (array.registers() != null) {
            evict(array.registers());
            return array.part(type, 0);
        }
        Op sum = Algebra.plusConstant(index);
        Value inner = sum == null ? index : sum.operands[0];
        long bias =
                sum == null ? 0 : ScalarType.integer(index.type.bytes(), true).wrap(sum.operands[1].bits);
        Value outer = array.index();
        if (outer == null) {
            return new Place(
                    type, array.qualifiers(), null, array.base(), inner, bias, stride, array.offset(), List.of());
        }
        ScalarType width = array.qualifiers().space() == AddressSpace.GLOBAL ? ScalarType.LONG : ScalarType.INT;
        long unit = BigInteger.valueOf(array.scale())
                .gcd(BigInteger.valueOf(stride))
                .longValue();
        Value both =
                out.apply(Opcode.ADD, times(outer, array.scale() / unit, width), times(inner, stride / unit, width));
        long offset = array.offset() + array.bias() * array.scale() + bias * stride;
        return new Place(type, array.qualifiers(), null, array.base(), both, 0, unit, offset, List.of());
    }

    Value times(Value index, long factor, ScalarType type) {
        return out.apply(Opcode.MUL, out.convert(index, type), out.constant(type, factor));
    }

    Value pointerTo(Place place) {
        Value base = place.base();
        Place.Storage storage = place.registers();
        if (storage != null) {
            if (storage.address == null && pointedTo.size() == MAX_POINTED_TO) {
                evict(storage);
            } else if (storage.address == null) {
                pointedTo.add(storage);
                storage.address =
                        out.constant(ScalarType.ULONG, MemoryRegion.baseOf(MemoryRegion.MAX_COUNT + pointedTo.size()));
            }
            base = requireNonNullElse(storage.address, base);
        }
        Value index = place.index();
        if (index != null) {
            Value whole = out.apply(Opcode.ADD, index, out.constant(index.type, index.type.wrap(place.bias())));
            base = out.apply(Opcode.ADD, base, times(whole, place.scale(), ScalarType.ULONG));
        }
        return out.apply(Opcode.ADD, base, out.constant(ScalarType.ULONG, place.offset()));
    }

    Typed read(Place place) {
        requireSmall(place.type());
        List<Value> parts = new ArrayList<>();
        eachPiece(place, piece -> parts.addAll(readPiece(piece)));
        if (place.swizzle().isEmpty()) {
            return new Typed(place.type(), parts);
        }
        return new Typed(
                typeOf(place),
                place.swizzle().stream()
                        .map(at -> parts.get(Math.min(at, parts.size() - 1)))
                        .toList());
    }

    /** The type of what a place gives. */
    static ClType typeOf(Place place) {
        return place.swizzle().isEmpty()
                ? place.type()
                : new ClType.Numeric(
                        ((ClType.Numeric) place.type()).scalar(),
                        place.swizzle().size());
    }

    void write(Place place, List<Value> parts) {
        if (!place.swizzle().isEmpty()) {
            ClType scalar = new ClType.Numeric(parts.get(0).type, 1);
            for (int at = 0; at < parts.size(); at++) {
                writePiece(place.part(scalar, place.swizzle().get(at) * scalar.bytes()), parts.subList(at, at + 1));
            }
            return;
        }
        Deque<Value> left = new ArrayDeque<>(parts);
        eachPiece(
                place,
                piece -> writePiece(
                        piece,
                        Stream.generate(left::pop).limit(piece.type().scalars()).toList()));
    }

    /** The scalars, vectors and pointers that a value is moved as. */
    private static void eachPiece(Place place, Consumer<Place> action) {
        if (place.type() instanceof ClType.Struct struct) {
            struct.parts.forEach(field -> eachPiece(place.part(field.type(), field.offset()), action));
        } else if (place.type() instanceof ClType.Array array) {
            for (long at = 0; at < array.length(); at++) {
                eachPiece(place.part(array.element(), at * array.element().bytes()), action);
            }
        } else {
            action.accept(place);
        }
    }

    private List<Value> readPiece(Place piece) {
        List<ElementLayout.Leaf> leaves = piece.type().leaves();
        if (piece.registers() != null) {
            return leaves.stream()
                    .map(leaf -> out.reinterpret(out.read(cellOf(piece, leaf)), leaf.type()))
                    .toList();
        }
        ScalarType type = leaves.get(0).type();
        int id = piece.base().constant() && piece.index() == null ? MemoryRegion.idOf(piece.base().bits) : 0;
        if (id >= 1 && id <= regions.size() && regions.get(id - 1).element().plainType() == type) {
            List<Long> initial = regions.get(id - 1).initial();
            long first = (piece.base().bits - MemoryRegion.baseOf(id) + piece.offset()) / type.bytes();
            if (first >= 0 && first + leaves.size() <= initial.size()) {
                return initial.subList((int) first, (int) first + leaves.size()).stream()
                        .map(bits -> out.constant(type, bits))
                        .toList();
            }
        }
        return out.load(
                access(Opcode.LOAD, piece, type, List.of()),
                leaves.size(),
                piece.qualifiers().isVolatile());
    }

    private void writePiece(Place piece, List<Value> parts) {
        if (piece.registers() == null) {
            out.store(access(Opcode.STORE, piece, parts.get(0).type, parts));
            return;
        }
        List<ElementLayout.Leaf> leaves = piece.type().leaves();
        for (int at = 0; at < leaves.size(); at++) {
            Emitter.Cell cell = cellOf(piece, leaves.get(at));
            out.write(cell, out.reinterpret(parts.get(at), cell.type()));
        }
    }

    /** Memory must hold a variable that is used in parts of another size or out of its bounds; until then any cell will do. */
    private Emitter.Cell cellOf(Place piece, ElementLayout.Leaf leaf) {
        Place.Storage storage = requireNonNull(piece.registers());
        Emitter.Cell cell = storage.cells.get(piece.offset() + leaf.offset());
        if (cell != null && cell.type().bytes() == leaf.type().bytes()) {
            return cell;
        }
        evict(storage);
        return out.cell(null, leaf.type(), null);
    }

    Op access(Opcode opcode, Place place, ScalarType type, List<Value> data) {
        Value index = requireNonNullElse(place.index(), out.constant(ScalarType.INT, 0));
        Op op = out.op(
                opcode,
                type,
                Stream.concat(Stream.of(place.base(), index), data.stream()).toArray(Value[]::new));
        op.space = place.qualifiers().space();
        op.bias = place.bias();
        op.scale = place.scale();
        op.offset = place.offset();
        return op;
    }
}
