; Installs for one user, without administrator rights. for_windows.py defines VERSION, BUNDLE, ICON
; and OUT. Campaigns, backups and settings are elsewhere, and are never touched.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
!include MUI2.nsh

!define NAME "Narrator Desk"
!define PROGRAM "$INSTDIR\narrator-desk.exe"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\NarratorDesk"

Name "${NAME}"
OutFile "${OUT}"
BrandingText "${NAME} ${VERSION}"
; Always the same folder, so that a new version takes the place of the old.
InstallDir "$LOCALAPPDATA\Programs\${NAME}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you alone, in place of any other version. Your campaigns stay as they are."
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your campaigns and their backups stay."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows will not delete a running program, so nothing else goes until the desk is closed.
!macro RemoveProgram
  retry:
  Delete "${PROGRAM}"
  IfFileExists "${PROGRAM}" 0 gone
  MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Close ${NAME}, then choose Retry." /SD IDCANCEL IDRETRY retry
  Abort
  gone:
  IfFileExists "$INSTDIR\lib\narrator_desk\*.*" 0 +2
  RMDir /r "$INSTDIR\lib"
!macroend

!macro Associate EXTENSION TITLE
  WriteRegStr HKCU "${CLASSES}\.${EXTENSION}" "" "NarratorDesk.${EXTENSION}"
  WriteRegStr HKCU "${CLASSES}\NarratorDesk.${EXTENSION}" "" "${TITLE}"
  WriteRegStr HKCU "${CLASSES}\NarratorDesk.${EXTENSION}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\NarratorDesk.${EXTENSION}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro Dissociate EXTENSION TITLE
  DeleteRegKey HKCU "${CLASSES}\.${EXTENSION}"
  DeleteRegKey HKCU "${CLASSES}\NarratorDesk.${EXTENSION}"
!macroend

!macro ForEachFileKind DO
  !insertmacro ${DO} "narrator" "${NAME} campaign"
  !insertmacro ${DO} "narratorpack" "${NAME} pack"
  ; SHCNE_ASSOCCHANGED
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${BUNDLE}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"
  WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${LISTING}" Publisher "The ${NAME} developers"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
  !insertmacro ForEachFileKind Associate
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Licences.txt"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro ForEachFileKind Dissociate
SectionEnd
