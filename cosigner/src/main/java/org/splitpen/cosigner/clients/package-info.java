/** The coordinator's clients that this cosigner's administrator has pinned. */
@NullMarked
package org.splitpen.cosigner.clients;

import org.jspecify.annotations.NullMarked;
