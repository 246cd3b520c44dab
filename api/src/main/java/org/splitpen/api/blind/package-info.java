/** Asking for a blind signature. */
@NullMarked
package org.splitpen.api.blind;

import org.jspecify.annotations.NullMarked;
