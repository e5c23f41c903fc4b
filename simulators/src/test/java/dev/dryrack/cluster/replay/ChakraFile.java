package dev.dryrack.cluster.replay;

import com.google.protobuf.CodedOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes one rank's Chakra trace, whose nodes are numbered as they are added. */
final class ChakraFile {
    static final int COMPUTE = 4;
    static final int SEND = 5;
    static final int RECEIVE = 6;
    static final int COLLECTIVE = 7;

    private interface Fields {
        void write(CodedOutputStream out) throws IOException;
    }

    private final List<byte[]> records = new ArrayList<>(List.of(message(out -> out.writeString(1, "0.0.4"))));

    int add(int type, long microseconds, Map<String, Object> attributes, List<Integer> after) {
        int id = records.size() - 1;
        records.add(message(out -> {
            out.writeUInt64(1, id);
            out.writeEnum(3, type);
            out.writeByteArray(5, message(packed -> {
                for (int earlier : after) {
                    packed.writeUInt64NoTag(earlier);
                }
            }));
            out.writeUInt64(7, microseconds);
            for (Map.Entry<String, Object> attribute : new TreeMap<>(attributes).entrySet()) {
                out.writeByteArray(10, message(field -> {
                    field.writeString(1, attribute.getKey());
                    if (attribute.getValue() instanceof Number number) {
                        field.writeInt64(9, number.longValue());
                    } else {
                        field.writeString(29, attribute.getValue().toString());
                    }
                }));
            }
        }));
        return id;
    }

    byte[] bytes() {
        return message(out -> {
            for (byte[] record : records) {
                out.writeByteArrayNoTag(record);
            }
        });
    }

    private static byte[] message(Fields fields) {
        return Replays.written(bytes -> {
            CodedOutputStream out = CodedOutputStream.newInstance(bytes);
            fields.write(out);
            out.flush();
        });
    }
}
