/** Private key files, as OpenSSL and others write them. */
@NullMarked
package org.splitpen.cli.keyfile;

import org.jspecify.annotations.NullMarked;
