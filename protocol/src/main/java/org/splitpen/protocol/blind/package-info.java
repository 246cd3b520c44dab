/** Blind signatures by two holders (docs/blind.md). */
@NullMarked
package org.splitpen.protocol.blind;

import org.jspecify.annotations.NullMarked;
