# The parts of a stand-in agent that speaks the Agent Client Protocol. A test's script puts them together.

# Reads a request of the client's.
next() {
  read -r line || exit
  printf '%s\n' "$line" >>"$T/heard"
  id=$(printf %s "$line" | sed 's/.*"id":\("[^"]*"\).*/\1/')
}

# Prints JSON that was written with single quotes.
send() { printf '%s\n' "{'jsonrpc':'2.0',$1}" | tr "'" '"'; }
reply() { send "'id':$id,'result':$1"; }
refuse() { send "'id':$id,'error':{'code':$1,'message':'$2'}"; }
update() { send "'method':'session/update','params':{'sessionId':'s1','update':{'sessionUpdate':'$1',$2}}"; }

# Answers the handshake and the new session, and reads the request after them.
begin() {
  next && reply "{'protocolVersion':1}"
  next && reply "{'sessionId':'s1'$1}"
  next
}

# Succeeds if the client allows this tool call once.
may() {
  send "'id':0,'method':'session/request_permission','params':{'sessionId':'s1','toolCall':{'toolCallId':'t1',$1},'options':[{'optionId':'always','kind':'allow_always'},{'optionId':'yes','kind':'allow_once'},{'optionId':'no','kind':'reject_once'}]}"
  read -r answer
  case $answer in *'"id":0,'*'"optionId":"yes"'*) ;; *) return 1 ;; esac
}

# Ends the turn, and stays until the client hangs up.
stop() {
  reply "{'stopReason':'${1:-end_turn}'$2}"
  cat >/dev/null
}
