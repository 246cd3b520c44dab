/** The exchange of audit checkpoints. */
@NullMarked
package org.splitpen.cosigner.audit;

import org.jspecify.annotations.NullMarked;
