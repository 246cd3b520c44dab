/** Policies, and the requests that they send to approvers. */
@NullMarked
package org.splitpen.cli.policy;

import org.jspecify.annotations.NullMarked;
