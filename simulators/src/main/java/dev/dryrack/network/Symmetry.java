package dev.dryrack.network;

import java.util.function.IntUnaryOperator;

/**
 * A shift of the nodes' numbers that takes a network, and each of its static and spread routes, onto itself.
 *
 * @param period by how many nodes; it divides their number
 * @param representative gives one link for all those that such shifts turn a link into
 */
public record Symmetry(int period, IntUnaryOperator representative) {}
