@echo off
rem Starts Taskboard on Windows, from an unpacked archive or from a checkout that has been built.
rem Stdout may carry a protocol, so this script talks on stderr only.
setlocal DisableDelayedExpansion

set "tb_jar=%~dp0..\lib\taskboard.jar"
if not exist "%tb_jar%" set "tb_jar=%~dp0..\cli\target\taskboard.jar"
if not exist "%tb_jar%" goto no_jar

if defined JAVA_HOME goto from_java_home
for %%j in (java.exe) do set "tb_java=%%~$PATH:j"
goto check_java
:from_java_home
set "tb_java=%JAVA_HOME:"=%\bin\java.exe"
:check_java
if not exist "%tb_java%" goto no_java

set "tb_options=-XX:-UsePerfData -XX:+DisplayVMOutputToStderr -Dfile.encoding=UTF-8"
set "tb_options=%tb_options% -Xlog:disable -Xlog:all=warning:stderr"
rem The optimizing compiler pays off only in a server.
if not "%~1"=="serve" set "tb_options=%tb_options% -XX:TieredStopAtLevel=1"

rem java.exe expands wildcards in its arguments and loses what the code page lacks. A variable stays whole.
set TASKBOARD_COMMAND_LINE=%*
"%tb_java%" %tb_options% "-Dtaskboard.launcher=%~f0" %TASKBOARD_JAVA_OPTS% -jar "%tb_jar%"
exit /b %ERRORLEVEL%

:no_jar
>&2 echo taskboard: lib\taskboard.jar is missing; unpack Taskboard again, or in a checkout run mvn -Dquick -DskipTests package
exit /b 1

:no_java
>&2 echo taskboard: no java found; install Java 17 or later, or correct JAVA_HOME
exit /b 1
