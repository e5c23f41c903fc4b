package dev.dryrack.cluster.replay;

import com.carrotsearch.hppc.LongArrayList;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** The fields of a {@code Node} of Chakra's {@code et_def.proto} that a replay needs. */
final class ChakraNode {
    // A field's number and its wire type.
    private static final int ID = 1 << 3;
    private static final int NAME = 2 << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;
    private static final int TYPE = 3 << 3;
    private static final int DATA_DEPENDENCY = 5 << 3;
    private static final int PACKED_DATA_DEPENDENCIES = 5 << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;
    private static final int DURATION = 7 << 3;
    private static final int INPUTS = 8 << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;
    private static final int ATTRIBUTE = 10 << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;

    long id;
    String name = "";
    int type;
    long microseconds;
    String inputValues = "";

    /** Control dependencies are left out: real traces have them on absent nodes, and on the node itself. */
    final LongArrayList dependencies = new LongArrayList();

    private final Map<String, Object> attributes = new HashMap<>();

    ChakraNode(CodedInputStream in) throws IOException {
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case ID -> id = in.readUInt64();
                case NAME -> name = in.readString();
                case TYPE -> type = in.readEnum();
                case DATA_DEPENDENCY -> dependencies.add(in.readUInt64());
                case DURATION -> microseconds = in.readUInt64();
                case PACKED_DATA_DEPENDENCIES, INPUTS, ATTRIBUTE -> readNested(in, tag);
                default -> in.skipField(tag);
            }
        }
    }

    private void readNested(CodedInputStream in, int tag) throws IOException {
        int outer = in.pushLimit(in.readRawVarint32());
        if (tag == ATTRIBUTE) {
            readAttribute(in);
        } else if (tag == INPUTS) {
            readInputs(in);
        } else {
            while (!in.isAtEnd()) {
                dependencies.add(in.readUInt64());
            }
        }
        in.popLimit(outer);
    }

    private void readInputs(CodedInputStream in) throws IOException {
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            if (WireFormat.getTagFieldNumber(tag) == 1) {
                inputValues = in.readString();
            } else {
                in.skipField(tag);
            }
        }
    }

    private void readAttribute(CodedInputStream in) throws IOException {
        String key = "";
        Object value = 0;
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (WireFormat.getTagFieldNumber(tag)) {
                case 1 -> key = in.readString();
                case 3 -> value = in.readDouble();
                case 5 -> value = in.readFloat();
                case 7, 9, 11, 13, 27 -> value = in.readInt64();
                case 15, 17 -> value = in.readSInt64();
                case 19, 23 -> value = in.readSFixed32();
                case 21, 25 -> value = in.readSFixed64();
                case 29 -> value = in.readString();
                default -> in.skipField(tag);
            }
        }
        attributes.put(key, value);
    }

    boolean has(String attribute) {
        return attributes.get(attribute) instanceof Number;
    }

    /** 0 if it is absent. A truth value is 0 or 1. */
    double number(String attribute) {
        return attributes.get(attribute) instanceof Number number ? number.doubleValue() : 0;
    }

    String text(String attribute) {
        return String.valueOf(attributes.getOrDefault(attribute, ""));
    }
}
