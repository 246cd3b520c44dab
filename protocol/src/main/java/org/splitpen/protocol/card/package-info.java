/** The parties' side of a smart card (docs/card-protocol.md). */
@NullMarked
package org.splitpen.protocol.card;

import org.jspecify.annotations.NullMarked;
