package toolbox

// The words by which controls are known: English, and the commonest in a few other languages.
var (
	// penWords is in order of preference. A pencil is often one pixel wide, and a marker translucent.
	penWords = []lexicon{
		lexiconOf(`pen stift stylo pluma bolígrafo caneta penna ручка ペン 펜 钢笔 🖊 🖋 ✒`),
		lexiconOf(`brush paintbrush pinsel pinceau pincel pennello кисть ブラシ 画笔 畫筆 브러시 🖌`),
		lexiconOf(`draw freedraw freehand freeform scribble doodle zeichnen freihand dessiner dibujar desenhar
			disegna рисовать 描画 绘制 그리기 ✍`),
		lexiconOf(`pencil bleistift crayon lápiz lápis matita карандаш 鉛筆 铅笔 연필 ✏ ✎ 🖍`),
		lexiconOf(`drawing paint sketch ink marker`),
	}
	// editIcons name the picture of a pencil in icon fonts. They mean the pen only among other drawing tools.
	editIcons = lexiconOf(`edit create gesture`)
	toolWords = lexiconOf(`*eraser erase rubber select selection pointer move hand pan rectangle rect circle ellipse line
		arrow text bucket lasso`)
	// otherPens draw something else than a plain line.
	otherPens = lexiconOf(`highlighter highlight laser spray airbrush pattern rect rectangle circle ellipse polygon
		arrow text bezier fill bucket stamp drawer rename`)
	// leaving is in the name of a toggle that is on.
	leaving = lexiconOf(`cancel stop exit disable leave end done off`)

	// inkWords tie a colour or a size to the pen.
	inkWords = lexiconOf(`pen brush pencil stroke line ink draw drawing paint marker foreground fg primary nib tip
		*stift *pinsel *strich *linien trait pinceau crayon trazo pincel línea traço кисти линии ペン ブラシ 線 笔 线`)
	colorWords = lexiconOf(`*color *colour *swatch *palette hex *farbe couleur cor cores paleta kleur цвет цвета палитра
		色 カラー 색 🎨`)
	// otherColors are colours of something else than the pen.
	otherColors = lexiconOf(`*background bg bgcolor backcolor backdrop fill fillcolor canvascolor textcolor shadow font skin
		highlight highlighter avatar sticky legend product *hintergrund füllung fond remplissage fondo relleno fundo sfondo
		фон фона заливка 背景 塗り 填充 배경`)
	// owners have a colour or a size of their own, but the same words also name parts of any toolbar.
	owners = lexiconOf(`canvas board document image picture artboard paper page sheet grid text label tag note theme accent
		secondary category profile series status border export`)
	// containers are the owners that, standing alone, only name what holds the tools.
	containers   = lexiconOf(`canvas board document artboard page sheet grid label`)
	eraserWords  = lexiconOf(`*eraser erase rubber *radier gomme borrador`)
	showingWords = lexiconOf(`preview indicator display`)
	// wellWords name what a colour is for, as on the pair of chips that show the present ones.
	wellWords = lexiconOf(`primary secondary foreground background`)
	dropping  = lexiconOf(`*dropper pipette sample sampler colorize random invert`)

	sizeWords = lexiconOf(`*size *width *thickness weight radius diameter *größe *breite *stärke dicke taille épaisseur
		grosor tamaño espessura tamanho spessore dimensione dikte размер толщина 太さ サイズ 粗细 大小 굵기`)
	// otherSizes are measured things that are not the pen's width.
	otherSizes = lexiconOf(`*opacity alpha transparency flow hardness softness blur *shadow offset *smooth stabilizer
		spacing *zoom scale *font height rotation angle volume speed tolerance corner quantity
		qty shirt product hue saturation lightness brightness pagination resize dash`)
	sliderWords = lexiconOf(`*slider range track`)
	heightWords = lexiconOf(`*height höhe hauteur alto altura`)
	// sizeRanks orders the names of sizes.
	sizeRanks = []lexicon{
		lexiconOf(`xs tiny hairline`),
		lexiconOf(`s sm small thin fine narrow klein dünn petit fin pequeño fino 細 细 小`),
		lexiconOf(`m md medium normal regular mittel moyen medio mediano 中`),
		lexiconOf(`l lg large big thick bold wide broad heavy groß dick grand épais grande grueso 太 粗 大`),
		lexiconOf(`xl huge giant jumbo`),
		lexiconOf(`xxl`),
	}
	lessWords  = lexiconOf(`decrease smaller thinner minus less dec`)
	moreWords  = lexiconOf(`increase bigger larger thicker plus more inc`)
	extraWords = lexiconOf(`extra very x`)
	// stateWords end the name of a choice while it is the chosen one.
	stateWords = lexiconOf(`current selected active`)

	undoWords = lexiconOf(`undo rückgängig deshacer desfazer отменить 元に戻す 撤销 ↶ ↩ ⟲ ⎌`)
	redoWords = lexiconOf(`redo`)
	// undoObjects may follow "undo".
	undoObjects = lexiconOf(`last stroke action step change line`)
	clearWords  = lexiconOf(`clear wipe reset leeren effacer limpiar limpar очистить クリア 清空 清除`)
	// clearObjects may follow "clear".
	clearObjects = lexiconOf(`all everything canvas drawing board whiteboard sheet page picture image pad screen sketch
		signature paper tout todo tudo alles`)
	wholeWords   = lexiconOf(`all everything`)
	erasing      = lexiconOf(`erase`)
	searchWords  = lexiconOf(`text grid search filter form input field chat view`)
	mainWords    = lexiconOf(`main file`)
	menuWords    = lexiconOf(`menu hamburger ☰`)
	closingWords = lexiconOf(`close done ok schließen fertig fermer cerrar`)
	agreeWords   = lexiconOf(`confirm yes ok okay continue`)

	// dangerWords are never in a control that is pressed unasked.
	dangerWords = lexiconOf(`save share delete del remove clear wipe reset submit send publish post download export upload
		import print trash bin discard destroy new buy pay purchase order checkout cart subscribe upgrade login logout
		signin signout invite close quit archive approve reject apply *eraser erase rubber undo redo
		speichern teilen *löschen senden leeren *radier enregistrer partager supprimer effacer envoyer gomme
		guardar compartir eliminar borrar borrador enviar limpiar salvar excluir apagar borracha salva elimina cancella gomma
		сохранить удалить очистить отправить ластик 保存 削除 删除 共有 分享 送信 提交 消 清 橡皮 저장 삭제 지우
		🗑 💾 ❌ 🧽 🧹 📤`)

	// openingWords may be in the name of a control that opens a pop-over.
	openingWords = lexiconOf(`show open choose pick picker chooser change set more custom current menu panel options
		settings style properties dropdown dialog popup px`)
	panelWords  = lexiconOf(`options settings style properties`)
	fillerWords = lexiconOf(`tool mode the an or and to your use take select enter start enable toggle switch on free key shortcut
		ctrl cmd shift alt icon button btn de du le la el werkzeug outil herramienta`)

	surfaceWords = lexiconOf(`*canvas *draw *sketch *paint *board surface stage paper sheet pad signature easel`)
	// otherSurfaces are pictures beside the drawing.
	otherSurfaces = lexiconOf(`preview *thumb minimap navigator chart picker palette wheel spectrum ruler logo banner
		confetti particles hero ad`)
)
