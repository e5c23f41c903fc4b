package dev.dryrack.opencl.kernel;

import static java.util.stream.Collectors.joining;

import dev.dryrack.opencl.kernel.Operand.Variable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Writes a kernel as OpenCL C 1.1. */
public final class OpenClSource {
    private final Set<Variable> variables = new LinkedHashSet<>();
    private final StringBuilder body = new StringBuilder();

    private OpenClSource() {}

    public static String of(Kernel kernel) {
        OpenClSource source = new OpenClSource();
        source.block(kernel.body(), 1, 0);
        return source.head(kernel) + "\n" + source.body + "}\n";
    }

    private String head(Kernel kernel) {
        StringBuilder head = new StringBuilder();
        if (uses(DataType.DOUBLE)) {
            head.append("#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n");
        }
        if (uses(DataType.HALF)) {
            head.append("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
        }
        StringJoiner arguments = new StringJoiner(", ");
        for (Buffer buffer : kernel.arguments()) {
            String constant = buffer.role() == Buffer.Role.OUTPUT ? "" : "const ";
            arguments.add("__global " + constant + buffer.type().cName(buffer.width()) + " *restrict " + buffer.name());
        }
        kernel.parameters().forEach(parameter -> arguments.add(parameter.type().cName(1) + " " + parameter.name()));
        head.append("// For " + kernel.workGroups() + " work-groups.\n")
                .append("__attribute__((reqd_work_group_size(" + kernel.workGroupSize() + ", 1, 1)))\n")
                .append("__kernel void " + kernel.name() + "(" + arguments + ") {\n")
                .append("    const uint item = get_local_id(0);\n")
                .append("    const size_t group = get_group_id(0);\n");
        for (Buffer buffer : kernel.buffers()) {
            if (buffer.role() == Buffer.Role.LOCAL) {
                // Volatile, or a compiler would lift the loads out of the loop that is there to time them.
                head.append("    volatile __local " + buffer.type().cName(buffer.width()) + " " + buffer.name() + "["
                        + buffer.length() + "];\n");
            }
        }
        variables.forEach(variable -> head.append("    " + typeOf(variable) + " " + variable.name() + ";\n"));
        return head.toString();
    }

    private boolean uses(DataType type) {
        return variables.stream().anyMatch(variable -> variable.type() == type);
    }

    private void block(List<Statement> statements, int depth, int loops) {
        for (Statement statement : statements) {
            if (statement instanceof Statement.Repeat repeat) {
                String trip = "trip" + (loops + 1);
                line(depth, "for (uint " + trip + " = 0; " + trip + " < " + repeat.trips() + "; " + trip + "++) {");
                block(repeat.body(), depth + 1, loops + 1);
                line(depth, "}");
            } else if (statement instanceof Statement.Branch branch) {
                line(
                        depth,
                        "switch (item / " + branch.run() + " % "
                                + branch.paths().size() + ") {");
                for (int path = 0; path < branch.paths().size(); path++) {
                    line(depth, "case " + path + ":");
                    block(branch.paths().get(path), depth + 1, loops);
                    line(depth + 1, "break;");
                }
                line(depth, "}");
            } else {
                line(depth, simple(statement, loops) + ";");
            }
        }
    }

    private String simple(Statement statement, int loops) {
        if (statement instanceof Statement.Compute compute) {
            return assign(compute.result(), expression(compute));
        }
        if (statement instanceof Statement.Seed seed) {
            Variable result = seed.result();
            String offsets = IntStream.range(0, result.width())
                    .mapToObj(lane -> literal(result.type(), (seed.first() + lane) * seed.scale()))
                    .collect(joining(", "));
            return assign(
                    result,
                    "(" + result.type().cName(1) + ")(item % " + Statement.Seed.DISTINCT_ITEMS + ") * "
                            + literal(result.type(), seed.scale()) + " + (" + typeOf(result) + ")(" + offsets + ")");
        }
        if (statement instanceof Statement.Sum sum) {
            Variable vector = sum.vector();
            return assign(
                    sum.result(),
                    IntStream.range(0, vector.width())
                            .mapToObj(lane ->
                                    vector.name() + (vector.width() == 1 ? "" : ".s" + Integer.toHexString(lane)))
                            .collect(joining(" + ")));
        }
        if (statement instanceof Statement.Load load) {
            return assign(load.result(), element(load.buffer(), load.index(), loops));
        }
        if (statement instanceof Statement.Chase chase) {
            return assign(
                    chase.pointer(),
                    chase.buffer().name() + "[" + chase.pointer().name() + "]");
        }
        if (statement instanceof Statement.Store store) {
            return element(store.buffer(), store.index(), loops) + " = "
                    + store.value().name();
        }
        return "barrier(CLK_LOCAL_MEM_FENCE)";
    }

    private static String expression(Statement.Compute compute) {
        List<String> in = compute.operands().stream()
                .map(operand -> widened(operand, compute.result()))
                .toList();
        return switch (compute.operator()) {
            case MOVE -> in.get(0);
            case ADD -> in.get(0) + " + " + in.get(1);
            case SUBTRACT -> in.get(0) + " - " + in.get(1);
            case MULTIPLY -> in.get(0) + " * " + in.get(1);
            case MAD ->
                compute.result().type() == DataType.INT
                        ? in.get(0) + " * " + in.get(1) + " + " + in.get(2)
                        : "mad(" + String.join(", ", in) + ")";
            case RSQRT -> "rsqrt(" + in.get(0) + ")";
        };
    }

    private static String widened(Operand operand, Variable result) {
        String scalar;
        if (operand instanceof Variable variable) {
            if (variable.width() == result.width()) {
                return variable.name();
            }
            scalar = variable.name();
        } else if (operand instanceof Operand.Parameter parameter) {
            scalar = parameter.name();
        } else {
            scalar = literal(result.type(), ((Operand.Constant) operand).value());
        }
        return result.width() == 1 ? scalar : "(" + typeOf(result) + ")(" + scalar + ")";
    }

    private static String element(Buffer buffer, Index index, int loops) {
        StringJoiner sum = new StringJoiner(" + ").setEmptyValue("0");
        term(sum, "group", index.perGroup());
        term(sum, "trip" + loops, index.perTrip());
        term(sum, "item", index.perItem());
        if (index.offset() != 0) {
            sum.add(Long.toString(index.offset()));
        }
        return buffer.name() + "[" + (index.wrap() == 0 ? sum : "(" + sum + ") % " + index.wrap()) + "]";
    }

    private static void term(StringJoiner sum, String name, long factor) {
        if (factor != 0) {
            sum.add(factor == 1 ? name : name + " * " + factor);
        }
    }

    private static String literal(DataType type, double value) {
        return switch (type) {
            case FLOAT -> (float) value + "f";
            case DOUBLE -> Double.toString(value);
            case INT -> (long) value + "u";
            case HALF -> "(half)" + (float) value + "f";
        };
    }

    private static String typeOf(Variable variable) {
        return variable.type().cName(variable.width());
    }

    private String assign(Variable variable, String value) {
        variables.add(variable);
        return variable.name() + " = " + value;
    }

    private void line(int depth, String text) {
        body.append("    ".repeat(depth)).append(text).append('\n');
    }
}
