/** The browser's way to a party's console pages. */
@NullMarked
package org.splitpen.cli.console;

import org.jspecify.annotations.NullMarked;
