/** What the links of all protocols share: their ids, messages and single-use state. */
@NullMarked
package org.splitpen.protocol.rounds;

import org.jspecify.annotations.NullMarked;
