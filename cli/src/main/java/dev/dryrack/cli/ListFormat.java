package dev.dryrack.cli;

/** How a list is printed. */
enum ListFormat {
    TABLE,
    JSON;

    static final String HELP = "table (the default) or json.";
}
