package dev.agentlaunchpad.board.http.internal.a2a;

/** The kinds of error, as JSON-RPC and REST tell them. Each name is the error's reason. */
enum ErrorKind {
  PARSE_ERROR(-32700, 400, "INVALID_ARGUMENT"),
  INVALID_REQUEST(-32600, 400, "INVALID_ARGUMENT"),
  METHOD_NOT_FOUND(-32601, 404, "NOT_FOUND"),
  INVALID_PARAMS(-32602, 400, "INVALID_ARGUMENT"),
  INTERNAL_ERROR(-32603, 500, "INTERNAL"),
  FORBIDDEN(-32000, 403, "PERMISSION_DENIED"),
  TASK_NOT_FOUND(-32001, 404, "NOT_FOUND"),
  TASK_NOT_CANCELABLE(-32002, 400, "FAILED_PRECONDITION"),
  PUSH_NOTIFICATION_NOT_SUPPORTED(-32003, 400, "FAILED_PRECONDITION"),
  UNSUPPORTED_OPERATION(-32004, 400, "FAILED_PRECONDITION"),
  CONTENT_TYPE_NOT_SUPPORTED(-32005, 400, "INVALID_ARGUMENT"),
  EXTENDED_AGENT_CARD_NOT_CONFIGURED(-32007, 400, "FAILED_PRECONDITION"),
  VERSION_NOT_SUPPORTED(-32009, 400, "FAILED_PRECONDITION");

  final int rpcCode;
  final int httpStatus;
  final String statusName;

  ErrorKind(int rpcCode, int httpStatus, String statusName) {
    this.rpcCode = rpcCode;
    this.httpStatus = httpStatus;
    this.statusName = statusName;
  }

  A2aException because(String message) {
    return new A2aException(this, message);
  }
}
