/** Assembles the API and the worker into a running process, and takes it down in order. */
@NullMarked
package dev.dryrack.cli.service;

import org.jspecify.annotations.NullMarked;
