@echo off
rem Runs this folder's pipelines. JAVA_HOME picks the JVM, and JAVA_OPTS adds options to it.
setlocal
set "JOB_HOME=%~dp0.."
set "JOB_JAVA=java"
if defined JAVA_HOME set "JOB_JAVA=%JAVA_HOME%\bin\java"
if not defined JAVA_OPTS set "JAVA_OPTS=-XX:+UseParallelGC -XX:NewRatio=7"
"%JOB_JAVA%" "@%JOB_HOME%\conf\jvm.options" "-Dmillrace.home=%JOB_HOME%" %JAVA_OPTS% -cp "%JOB_HOME%\lib\libraries.jar;%JOB_HOME%\lib\project.jar" dev.millrace.runtime.launcher.Launcher %*
exit /b %ERRORLEVEL%
