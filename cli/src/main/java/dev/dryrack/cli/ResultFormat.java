package dev.dryrack.cli;

/** How a result is printed. */
enum ResultFormat {
    TABLE,
    JSON,
    CSV,
    HTML;

    static final String HELP = "table (the default), json, csv, or html for a report in one file.";
}
