package dev.dryrack.schema;

/** One thing that is wrong with an input. */
public record Violation(
        @Doc("A JSON pointer into the request.") String pointer,
        @Doc("What is wrong, and what would be right.") String detail) {

    /** The pointer to a field of the object at {@code parent}. */
    public static String child(String parent, String field) {
        return parent + "/" + field.replace("~", "~0").replace("/", "~1");
    }

    public Violation under(String parent) {
        return new Violation(parent + pointer, detail);
    }

    @Override
    public String toString() {
        // The pointer is made of the user's own keys.
        return pointer.isEmpty() ? detail : pointer.replaceAll("\\p{Cc}", "?") + ": " + detail;
    }
}
