package dev.dryrack.api.result;

/** The forms that a result comes in. All but JSON hold every point, and are written as the points are read. */
enum Format {
    JSON,
    CSV,
    BMF,
    GITHUB,
    HTML,
    MARKDOWN,
    JUNIT
}
