; The installer. windows/build.py defines OUTPUT, VERSION, WORK and COMPRESS.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib
SetCompress ${COMPRESS}

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\SuecaClub"
; All of ours is in this subfolder, so replacing or removing it deletes nothing of anyone else's.
!define PROGRAM "$INSTDIR\sueca-club-program"
!define LAUNCHER "${PROGRAM}\SuecaClub.exe"

Name "Sueca Club"
BrandingText "Sueca Club ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Sueca Club"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!define MUI_ICON "${WORK}/icon.ico"
!define MUI_UNICON "${WORK}/icon.ico"
!define MUI_LANGDLL_REGISTRY_ROOT HKCU
!define MUI_LANGDLL_REGISTRY_KEY "${LISTING}"
!define MUI_LANGDLL_REGISTRY_VALUENAME InstallerLanguage
!define MUI_LANGDLL_WINDOWTITLE "Sueca Club"
!define MUI_LANGDLL_INFO "Idioma / Language"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_TEXT "$(Installed)"
!define MUI_FINISHPAGE_RUN "${LAUNCHER}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Portuguese
!insertmacro MUI_LANGUAGE PortugueseBR
!insertmacro MUI_RESERVEFILE_LANGDLL

!macro Text name english portuguese brazilian
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_PORTUGUESE} "${portuguese}"
  LangString ${name} ${LANG_PORTUGUESEBR} "${brazilian}"
!macroend

!insertmacro Text LanguageCode "en" "pt" "pt-br"
!insertmacro Text Welcome \
  "This installs Sueca Club for you alone. It needs no internet and no administrator.$\n$\nIf it is installed already, it is replaced, and your clubs and results are kept." \
  "O Sueca Club vai ser instalado só para si. Não precisa de internet nem de administrador.$\n$\nSe já estiver instalado, é substituído, e os seus clubes e resultados mantêm-se." \
  "O Sueca Club será instalado só para você. Não precisa de internet nem de administrador.$\n$\nSe já estiver instalado, será substituído, e seus clubes e resultados serão mantidos."
!insertmacro Text Installed \
  "From now on, double-click Sueca Club on the desktop." \
  "De agora em diante, faça duplo clique em Sueca Club no ambiente de trabalho." \
  "De agora em diante, clique duas vezes em Sueca Club na área de trabalho."
!insertmacro Text IsRunning \
  "Sueca Club is running. Press “Stop and close” in its window, wait for it to close, and try again." \
  "O Sueca Club está a funcionar. Carregue em “Parar e fechar” na janela dele, espere que feche e tente de novo." \
  "O Sueca Club está funcionando. Clique em “Parar e fechar” na janela dele, espere fechar e tente de novo."
!insertmacro Text TooOld \
  "Sueca Club needs Windows 10 or later." \
  "O Sueca Club precisa do Windows 10 ou posterior." \
  "O Sueca Club precisa do Windows 10 ou posterior."
!insertmacro Text DataStays \
  "The program will be removed. Your clubs, results and backups stay in $LOCALAPPDATA\sueca-club." \
  "O programa vai ser removido. Os clubes, resultados e cópias de segurança ficam em $LOCALAPPDATA\sueca-club." \
  "O programa será removido. Os clubes, resultados e backups ficam em $LOCALAPPDATA\sueca-club."

; Asks until no process of ours is left. Each holds this mutex: see sitecustomize.py.
!macro WaitUntilStopped
  ${Do}
    System::Call 'kernel32::OpenMutex(i 0x100000, i 0, t "SuecaClubIsRunning") p .r0'
    ${IfThen} $0 P= 0 ${|} ${Break} ${|}
    System::Call 'kernel32::CloseHandle(p r0)'
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(IsRunning)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

Function .onInit
  !insertmacro MUI_LANGDLL_DISPLAY
FunctionEnd

Function un.onInit
  !insertmacro MUI_UNGETLANGUAGE
FunctionEnd

Section
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    SetErrorLevel 2
    Quit
  ${EndIf}
  !insertmacro WaitUntilStopped
  ; Otherwise a module that this release has dropped would stay.
  RMDir /r "${PROGRAM}"
  SetOutPath "${PROGRAM}"
  SetDetailsPrint textonly
  File /r "${WORK}/program/*"
  FileOpen $0 "${PROGRAM}\language.txt" w
  FileWrite $0 "$(LanguageCode)"
  FileClose $0
  WriteUninstaller "$INSTDIR\uninstall-sueca-club.exe"

  ; The shortcuts start here. A browser that the program opens would keep its own folder from being deleted.
  SetOutPath "$PROFILE"
  CreateShortcut "$DESKTOP\Sueca Club.lnk" "${LAUNCHER}" "" "${LAUNCHER}" 0
  CreateShortcut "$SMPROGRAMS\Sueca Club.lnk" "${LAUNCHER}" "" "${LAUNCHER}" 0

  WriteRegStr HKCU "${LISTING}" DisplayName "Sueca Club"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${LAUNCHER}"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall-sueca-club.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro WaitUntilStopped
  Delete "$DESKTOP\Sueca Club.lnk"
  Delete "$SMPROGRAMS\Sueca Club.lnk"
  ; A virus scanner, or the uninstaller that started this copy of itself, can hold a file for a moment.
  ${For} $R0 1 10
    RMDir /r "${PROGRAM}"
    Delete "$INSTDIR\uninstall-sueca-club.exe"
    RMDir "$INSTDIR"
    ${IfNot} ${FileExists} "$INSTDIR"
      ${Break}
    ${EndIf}
    Sleep 500
  ${Next}
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
