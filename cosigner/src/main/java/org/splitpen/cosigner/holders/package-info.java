/** The other cosigners of keys with three or more holders. */
@NullMarked
package org.splitpen.cosigner.holders;

import org.jspecify.annotations.NullMarked;
