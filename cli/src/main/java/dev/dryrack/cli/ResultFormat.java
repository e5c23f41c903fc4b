package dev.dryrack.cli;

/** How a result is printed. */
enum ResultFormat {
    TABLE,
    JSON,
    CSV;

    static final String HELP = "table (the default), json or csv.";
}
