/** The console's pages. Each shows what its caller could learn from {@code /v1}, and no more. */
@NullMarked
package org.splitpen.party.console;

import org.jspecify.annotations.NullMarked;
