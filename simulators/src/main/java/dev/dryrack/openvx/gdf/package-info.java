/** Converts the graph description files of AMD's runvx into specs. */
@NullMarked
package dev.dryrack.openvx.gdf;

import org.jspecify.annotations.NullMarked;
