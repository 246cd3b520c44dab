/** A smart card as the cosigner: its routes' bodies, and the host between it and the parties. */
@NullMarked
package org.splitpen.api.cards;

import org.jspecify.annotations.NullMarked;
