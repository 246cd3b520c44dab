/** Signing with a smart card, and getting its presignatures (docs/card-protocol.md). */
@NullMarked
package org.splitpen.coordinator.cards;

import org.jspecify.annotations.NullMarked;
