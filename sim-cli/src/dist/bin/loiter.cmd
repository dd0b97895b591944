@echo off
rem Starts Loiter's JVM. JAVA_HOME picks the JDK, and JAVA_OPTS is passed to it.
setlocal
set "LOITER_JAVA=java"
if defined JAVA_HOME set "LOITER_JAVA=%JAVA_HOME%\bin\java"
"%LOITER_JAVA%" "@%~dp0..\conf\jvm.options" %JAVA_OPTS% -jar "%~dp0..\lib\loiter.jar" %*
exit /b %ERRORLEVEL%
