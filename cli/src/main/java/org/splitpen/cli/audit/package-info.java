/** Reading, exporting and verifying audit logs. */
@NullMarked
package org.splitpen.cli.audit;

import org.jspecify.annotations.NullMarked;
