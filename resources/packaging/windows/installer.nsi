; Installs for one user, so it needs no administrator. build-package defines VERSION, STAGE, REMOVALS and OUTPUT.
; The user's data lies in $LOCALAPPDATA\jobsmith, which nothing here touches.
Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Jobsmith"
!define CLASSES "Software\Classes"

Name "Jobsmith"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Jobsmith"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText "Jobsmith ${VERSION}"

!include FileFunc.nsh
!include MUI2.nsh
!define MUI_ICON "../jobsmith.ico"
!define MUI_UNICON "../jobsmith.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\jobsmith.exe"
!define MUI_LICENSEPAGE_TEXT_BOTTOM "Jobsmith is free software. The licences of its libraries are installed beside it."
!define MUI_LICENSEPAGE_BUTTON "&Next >"
!insertmacro MUI_PAGE_LICENSE "${STAGE}/licences/Jobsmith.txt"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro ForEachEnding action
    !insertmacro ${action} .sh
    !insertmacro ${action} .slurm
    !insertmacro ${action} .sbatch
    !insertmacro ${action} .jobsmith
!macroend

; "Open with" offers Jobsmith, and the user's own choice for a double-click stays.
!macro Offer ending
    WriteRegStr HKCU "${CLASSES}\${ending}\OpenWithProgids" Jobsmith.Script ""
!macroend

!macro Withdraw ending
    DeleteRegValue HKCU "${CLASSES}\${ending}\OpenWithProgids" Jobsmith.Script
    DeleteRegKey /ifempty HKCU "${CLASSES}\${ending}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${ending}"
!macroend

; Windows lets nobody write to a program that runs.
!macro WaitUntilClosed
    ${Do}
        ${IfNot} ${FileExists} "$INSTDIR\jobsmith.exe"
            ${Break}
        ${EndIf}
        ClearErrors
        FileOpen $0 "$INSTDIR\jobsmith.exe" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Jobsmith is open. Quit it, and then choose Retry." /SD IDCANCEL IDRETRY +2
        Abort
    ${Loop}
!macroend

Section
    !insertmacro WaitUntilClosed
    ; An earlier version takes its own files away.
    ${If} ${FileExists} "$INSTDIR\uninstall-jobsmith.exe"
        ExecWait '"$INSTDIR\uninstall-jobsmith.exe" /S _?=$INSTDIR'
    ${EndIf}
    SetOutPath "$INSTDIR"
    File /r "${STAGE}/*"
    WriteUninstaller "$INSTDIR\uninstall-jobsmith.exe"
    ; This is the folder in which the shortcut starts the program.
    SetOutPath "$PROFILE"
    CreateShortcut "$SMPROGRAMS\Jobsmith.lnk" "$INSTDIR\jobsmith.exe"

    WriteRegStr HKCU "${CLASSES}\Jobsmith.Script" "" "Slurm job script"
    WriteRegStr HKCU "${CLASSES}\Jobsmith.Script\DefaultIcon" "" "$INSTDIR\jobsmith.exe,0"
    WriteRegStr HKCU "${CLASSES}\Jobsmith.Script\shell\open\command" "" '"$INSTDIR\jobsmith.exe" "%1"'
    !insertmacro ForEachEnding Offer
    ${RefreshShellIcons}

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Jobsmith"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\jobsmith.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "Jobsmith maintainers"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall-jobsmith.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall-jobsmith.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Jobsmith.lnk"
    !insertmacro ForEachEnding Withdraw
    DeleteRegKey HKCU "${CLASSES}\Jobsmith.Script"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
