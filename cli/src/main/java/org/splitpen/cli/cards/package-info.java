/** {@code splitpen card}, and this machine's card readers. */
@NullMarked
package org.splitpen.cli.cards;

import org.jspecify.annotations.NullMarked;
