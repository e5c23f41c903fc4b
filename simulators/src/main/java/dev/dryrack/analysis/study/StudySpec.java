package dev.dryrack.analysis.study;

import dev.dryrack.schema.Doc;

@Doc("One of the papers that Dryrack is built after.")
public record StudySpec(@Doc("By its first author.") Paper paper) {}
