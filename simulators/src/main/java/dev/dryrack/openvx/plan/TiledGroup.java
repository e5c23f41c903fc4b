package dev.dryrack.openvx.plan;

/**
 * A group with its tiles. All clusters finish one stage before any starts the next.
 *
 * @param bufferBytes what its tiles, halos and partial results take in each cluster that has a tile
 */
public record TiledGroup(FusedGroup group, Tiling tiling, long bufferBytes) {}
