package dev.dryrack.machine;

import java.util.List;

/**
 * A family of machines that one record describes.
 *
 * @param name what a description has as its {@code type}
 * @param hardware the record that the rest of the description binds to
 * @param catalogue the machines of this type that are shipped, each in the resource {@code machines/NAME.json}
 */
public record MachineType<H>(String name, Class<H> hardware, List<String> catalogue) {}
