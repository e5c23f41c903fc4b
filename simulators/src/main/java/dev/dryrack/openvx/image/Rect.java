package dev.dryrack.openvx.image;

/** Pixels from the left and top up to, but without, the right and bottom. */
public record Rect(int left, int top, int right, int bottom) {
    public static final Rect EMPTY = new Rect(0, 0, 0, 0);

    public boolean isEmpty() {
        return right <= left || bottom <= top;
    }

    public int width() {
        return right - left;
    }

    public int height() {
        return bottom - top;
    }

    public int pixels() {
        return width() * height();
    }

    public Rect grow(int x, int y) {
        return new Rect(left - x, top - y, right + x, bottom + y);
    }

    /** The least rectangle that holds both. */
    public Rect union(Rect other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        return new Rect(
                Math.min(left, other.left),
                Math.min(top, other.top),
                Math.max(right, other.right),
                Math.max(bottom, other.bottom));
    }

    /** The part within the other, which may be empty. */
    public Rect clip(Rect other) {
        int x = Math.max(left, other.left);
        int y = Math.max(top, other.top);
        return new Rect(x, y, Math.max(x, Math.min(right, other.right)), Math.max(y, Math.min(bottom, other.bottom)));
    }

    /** Grown until its edges are multiples of these. */
    public Rect align(int x, int y) {
        return new Rect(left / x * x, top / y * y, (right + x - 1) / x * x, (bottom + y - 1) / y * y);
    }
}
