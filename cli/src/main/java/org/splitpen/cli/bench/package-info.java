/** What a client can measure of an installation. */
@NullMarked
package org.splitpen.cli.bench;

import org.jspecify.annotations.NullMarked;
