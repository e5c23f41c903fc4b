package dev.dryrack.opencl.kernel;

import static java.util.Objects.requireNonNull;

import dev.dryrack.opencl.kernel.Operand.Variable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs one work-group in Java, to check a device's output. Its work-items go in lock step, which meets any barrier. */
public final class Interpreter {
    private final Kernel kernel;
    private final long group;
    private final Map<String, LongToDoubleFunction> inputs;
    private final Map<String, double[]> values = new HashMap<>();
    private final TreeMap<Long, Double> output = new TreeMap<>();

    private Interpreter(Kernel kernel, long group, Map<String, LongToDoubleFunction> inputs) {
        this.kernel = kernel;
        this.group = group;
        this.inputs = inputs;
    }

    /** The content of each of the kernel's global buffers, by name. */
    public static Map<String, LongToDoubleFunction> inputsOf(Kernel kernel) {
        return kernel.arguments().stream()
                .collect(Collectors.toMap(
                        Buffer::name, buffer -> buffer.content().get()));
    }

    /** The scalars that the work-group writes to the output, by position and in that order. */
    public static Map<Long, Double> run(Kernel kernel, long group, Map<String, LongToDoubleFunction> inputs) {
        Interpreter interpreter = new Interpreter(kernel, group, inputs);
        interpreter.block(
                kernel.body(), IntStream.range(0, kernel.workGroupSize()).toArray(), 0);
        return interpreter.output;
    }

    private void block(List<Statement> statements, int[] items, int trip) {
        for (Statement statement : statements) {
            if (statement instanceof Statement.Repeat repeat) {
                for (int next = 0; next < repeat.trips(); next++) {
                    block(repeat.body(), items, next);
                }
            } else if (statement instanceof Statement.Branch branch) {
                IntStream.range(0, branch.paths().size())
                        .forEach(path -> block(
                                branch.paths().get(path),
                                Arrays.stream(items)
                                        .filter(item -> branch.pathOf(item) == path)
                                        .toArray(),
                                trip));
            } else if (statement instanceof Statement.Store store) {
                store(store, items, trip);
            } else if (statement instanceof Statement.Compute compute) {
                assign(compute.result(), items, computed(compute));
            } else if (statement instanceof Statement.Seed seed) {
                assign(
                        seed.result(),
                        items,
                        (item, lane) -> (item % Statement.Seed.DISTINCT_ITEMS + seed.first() + lane) * seed.scale());
            } else if (statement instanceof Statement.Sum sum) {
                Components vector = read(sum.vector());
                assign(
                        sum.result(),
                        items,
                        (item, unused) -> IntStream.range(0, sum.vector().width())
                                .mapToDouble(lane -> vector.at(item, lane))
                                .reduce(0, (left, right) -> sum.result().type().round(left + right)));
            } else if (statement instanceof Statement.Load load) {
                LongToDoubleFunction content = contentOf(load.buffer());
                int width = load.buffer().width();
                assign(
                        load.result(),
                        items,
                        (item, lane) -> content.applyAsDouble(load.index().at(item, group, trip) * width + lane));
            } else if (statement instanceof Statement.Chase chase) {
                LongToDoubleFunction content = contentOf(chase.buffer());
                Components pointer = read(chase.pointer());
                assign(chase.pointer(), items, (item, lane) -> content.applyAsDouble((long) pointer.at(item, lane)));
            }
        }
    }

    private interface Components {
        double at(int item, int lane);
    }

    private Components computed(Statement.Compute compute) {
        List<Operand> operands = compute.operands();
        Components a = read(operands.get(0));
        Components b = read(operands.get(Math.min(1, operands.size() - 1)));
        Components c = read(operands.get(operands.size() - 1));

        Components product = compute.result().type() == DataType.INT
                ? (item, lane) -> wrappedProduct(a.at(item, lane), b.at(item, lane))
                : (item, lane) -> a.at(item, lane) * b.at(item, lane);
        return switch (compute.operator()) {
            case MOVE -> a;
            case ADD -> (item, lane) -> a.at(item, lane) + b.at(item, lane);
            case SUBTRACT -> (item, lane) -> a.at(item, lane) - b.at(item, lane);
            case MULTIPLY -> product;
            case MAD -> (item, lane) -> product.at(item, lane) + c.at(item, lane);
            case RSQRT -> (item, lane) -> 1 / Math.sqrt(a.at(item, lane));
        };
    }

    /** The product of two 32-bit integers does not fit a double, but its low half is all that is kept. */
    private static double wrappedProduct(double a, double b) {
        return (double) ((Math.round(a) * Math.round(b)) & 0xffff_ffffL);
    }

    private Components read(Operand operand) {
        if (operand instanceof Variable variable) {
            double[] held = held(variable);
            int width = variable.width();
            return (item, lane) -> held[width == 1 ? item : item * width + lane];
        }
        double value = operand instanceof Operand.Parameter parameter
                ? parameter.value()
                : ((Operand.Constant) operand).value();
        return (item, lane) -> value;
    }

    private void assign(Variable variable, int[] items, Components value) {
        double[] held = held(variable);
        for (int item : items) {
            for (int lane = 0; lane < variable.width(); lane++) {
                held[item * variable.width() + lane] = variable.type().round(value.at(item, lane));
            }
        }
    }

    private void store(Statement.Store store, int[] items, int trip) {
        Buffer buffer = store.buffer();
        Components value = read(store.value());
        for (int item : items) {
            for (int lane = 0; lane < buffer.width(); lane++) {
                long position = store.index().at(item, group, trip) * buffer.width() + lane;
                double converted = buffer.type().round(value.at(item, lane));
                if (buffer.role() == Buffer.Role.LOCAL) {
                    held(buffer)[(int) position] = converted;
                } else {
                    output.put(position, converted);
                }
            }
        }
    }

    private LongToDoubleFunction contentOf(Buffer buffer) {
        if (buffer.role() == Buffer.Role.LOCAL) {
            double[] held = held(buffer);
            return position -> held[(int) position];
        }
        return requireNonNull(inputs.get(buffer.name()));
    }

    private double[] held(Variable variable) {
        return values.computeIfAbsent(variable.name(), name -> new double[kernel.workGroupSize() * variable.width()]);
    }

    private double[] held(Buffer local) {
        return values.computeIfAbsent(local.name(), name -> new double[(int) local.length() * local.width()]);
    }
}
