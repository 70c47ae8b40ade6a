/// Who a caller is.
@NullMarked
package dev.skep.web.login;

import org.jspecify.annotations.NullMarked;
