package dev.dryrack.openvx.image;

/** A picture's rows, which are read once, from the top down. */
interface PictureRows {
    /** Fills the first three arrays with the red, green and blue of a row. */
    void read(int y, int[][] rgb);
}
